/** An IndexedDB database with one object store. It opens on first use, and again whenever its connection is lost. */
export class Database {
  private readonly _name: string
  private readonly _table: string
  private readonly _durability: IDBTransactionDurability
  private _connection: IDBDatabase | undefined
  private _opening: Promise<IDBDatabase> | undefined

  /** With `strict` durability, a transaction ends only once it is on the disk. */
  constructor(name: string, table: string, durability: IDBTransactionDurability = 'default') {
    this._name = name
    this._table = table
    this._durability = durability
  }

  /**
   * Makes the requests of `use` in one transaction, and gives what `use` returned once that has committed, by when each
   * request has its result. Transactions begin in the order of these calls, and in this tick if the database is open.
   */
  async _transact<Requests>(
    mode: IDBTransactionMode,
    use: (table: IDBObjectStore) => Requests,
  ): Promise<Requests> {
    const transaction = this._beginIfOpen(mode) ?? this._begin(await this._open(), mode)
    return new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error ?? new Error('The transaction was aborted'))
      try {
        const requests = use(transaction.objectStore(this._table))
        transaction.oncomplete = () => resolve(requests)
        // Left alone, a transaction waits for its page to hear of each request, so a frozen tab would keep others out.
        transaction.commit()
      } catch (error) {
        reject(error)
        transaction.abort()
      }
    })
  }

  /** Transactions that have begun still finish. */
  _close(): void {
    this._connection?.close()
    this._connection = undefined
  }

  private _begin(connection: IDBDatabase, mode: IDBTransactionMode): IDBTransaction {
    return connection.transaction(this._table, mode, { durability: this._durability })
  }

  private _beginIfOpen(mode: IDBTransactionMode): IDBTransaction | undefined {
    try {
      return this._connection && this._begin(this._connection, mode)
    } catch {
      // The browser has closed the connection, which it may do without an event.
      this._close()
    }
  }

  private _open(): Promise<IDBDatabase> {
    if (this._opening) return this._opening
    const request = indexedDB.open(this._name)
    this._opening = new Promise((resolve, reject) => {
      request.onupgradeneeded = () => request.result.createObjectStore(this._table)
      request.onerror = () => {
        this._opening = undefined
        reject(request.error)
      }
      request.onsuccess = () => {
        const connection = request.result
        // An open connection would hold up whoever deletes the database, and every later opening with them.
        connection.onversionchange = () => connection.close()
        this._opening = undefined
        this._connection = connection
        resolve(connection)
      }
    })
    return this._opening
  }
}
