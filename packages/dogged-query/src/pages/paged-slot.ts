import { guarded, ignorable } from '../platform/errors.js'
import type { Entry, Layer } from '../query/entry.js'
import { act } from '../query/methods.js'
import type { Run } from '../query/run.js'
import { Slot } from '../query/slot.js'
import type { QuerySnapshot } from '../query/snapshot.js'
import type { PageFields, PageOptions } from './infinite-query.js'

type Direction = 'nextCursor' | 'previousCursor'

/** Pages with the cursor that each was fetched by. */
interface Book {
  _pages: unknown[]
  _cursors: unknown[]
}

/** A query whose value is a list of pages. A run either walks them all again or adds one. */
export class PagedSlot extends Slot {
  /** The ends at which more has been asked for, in order. The first is being loaded, or waits for a refresh. */
  _wanted: Direction[] = []
  /** The end at which the run that gave up was loading. */
  _failedAt?: Direction
  _book?: Book

  get _paging(): PageOptions<unknown, unknown> {
    return this._node._options as never
  }

  override _bindMethods(): object {
    const more = (direction: Direction) => () => act(this, (slot) => (slot as PagedSlot)._loadMore(direction))
    return { ...super._bindMethods(), loadNext: more('nextCursor'), loadPrevious: more('previousCursor') }
  }

  override _describe(entry: Entry, run?: Run, error?: Error): QuerySnapshot & PageFields {
    return Object.assign(super._describe(entry, run, error), {
      hasNext: this._hasMore(entry, 'nextCursor'),
      hasPrevious: this._hasMore(entry, 'previousCursor'),
      isLoadingNext: !!run && this._wanted.includes('nextCursor'),
      isLoadingPrevious: !!run && this._wanted.includes('previousCursor'),
    })
  }

  _firstCursor(): unknown {
    const { firstCursor } = this._paging
    return this._id && typeof firstCursor === 'function' ? firstCursor(this._key) : firstCursor
  }

  /** The cursor beyond one end of `book`, or `undefined` at the end of the list. */
  _beyond({ _pages: pages, _cursors }: Book, direction: Direction): unknown {
    if (!pages.length) return
    const index = direction === 'nextCursor' ? pages.length - 1 : 0
    return this._paging[direction]?.(pages[index], { cursor: _cursors[index], pages }) ?? undefined
  }

  /** Pages that were restored or set by hand come without cursors, which are then worked out from the first. */
  _bookOf(entry: Entry): Book {
    // Saved data may date from before this query had pages.
    const pages: unknown[] = Array.isArray(entry._value) ? entry._value : []
    if (this._book?._pages !== pages) {
      const book: Book = { _pages: [], _cursors: [] }
      for (const page of pages) {
        book._cursors.push(
          book._pages.length ? this._beyond(book, 'nextCursor') : (entry._cursor ?? this._firstCursor()),
        )
        book._pages.push(page)
      }
      this._book = { ...book, _pages: pages }
    }
    return this._book
  }

  _hasMore(entry: Entry, direction: Direction): boolean {
    return guarded(() => this._beyond(this._bookOf(entry), direction)) !== undefined
  }

  _loadMore(direction: Direction): Promise<unknown> {
    const entry = this._entry
    if (!entry._hasValue()) return this._await(this._run ?? this._begin(0, true))
    if (!this._run && !this._hasMore(entry, direction)) return Promise.resolve(entry._shown)
    if (!this._wanted.includes(direction)) this._wanted.push(direction)
    this._changed('more')
    const first = this._run ?? this._beginMore()
    first._isAskedFor = true
    this._retain()
    const follow = async (): Promise<unknown> => {
      let pages = await first._promise
      while (this._run && this._wanted.includes(direction)) pages = await this._run._promise
      return pages
    }
    return ignorable(follow().finally(() => this._releaseNow()))
  }

  _beginMore(): Run {
    const run = this._begin(0, true)
    run._isPartial = true
    return run
  }

  override _retryNow(): void {
    if (this._error !== undefined && this._failedAt) this._loadMore(this._failedAt)
    else super._retryNow()
  }

  override async _load(run: Run): Promise<Book> {
    const entry = this._entry
    const shown = this._bookOf(entry)
    if (run._isPartial) return this._extend(run, shown, this._wanted[0] as Direction)
    const cursor = entry._cursor ?? this._firstCursor()
    let book: Book = { _pages: [await this._fetch(run, { cursor })], _cursors: [cursor] }
    for (let left = shown._pages.length - 1; left > 0; left--) {
      if (run._isCurrent() && !this._wants(run)) this._end()
      book = await this._extend(run, book, 'nextCursor')
    }
    return book
  }

  async _extend(run: Run, book: Book, direction: Direction): Promise<Book> {
    const cursor = this._beyond(book, direction)
    if (cursor === undefined) return book
    const page = await this._fetch(run, { cursor })
    const { maxPages = Infinity } = this._paging
    const join = (items: unknown[], item: unknown): unknown[] =>
      direction === 'nextCursor' ? [...items, item].slice(-maxPages) : [item, ...items].slice(0, maxPages)
    return { _pages: join(book._pages, page), _cursors: join(book._cursors, cursor) }
  }

  override _succeed(run: Run, loaded: unknown, isReplaced: (layer: Layer) => unknown): void {
    const { _pages, _cursors } = loaded as Book
    const entry = this._entry
    const wasStale = entry._isStale
    const wanted = this._wanted.slice(run._isPartial ? 1 : 0)
    entry._cursor = _cursors[0] === this._firstCursor() ? undefined : _cursors[0]
    super._succeed(run, _pages, isReplaced)
    // One more page does not bring the others up to date.
    if (run._isPartial) entry._isStale = wasStale
    this._book = { _pages: entry._value as unknown[], _cursors }
    this._wanted = wanted.filter((direction) => this._hasMore(entry, direction))
    if (this._wanted.length) this._beginMore()
    else if (entry._isStale) this._refresh()
  }

  override _finish(label: string): void {
    this._failedAt = this._run?._isPartial ? this._wanted[0] : undefined
    this._wanted = []
    super._finish(label)
  }

  override _attach(isNew?: boolean): void {
    this._wanted = []
    this._book = undefined
    super._attach(isNew)
  }
}
