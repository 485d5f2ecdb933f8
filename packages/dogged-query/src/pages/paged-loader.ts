import { changesIn, contains, including, names, type Reading } from '../ledger/reading.js'
import { guarded, ignorable, ignore } from '../platform/errors.js'
import { isEqual } from '../platform/share.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader, Notice, Reply, ShownEntry } from '../query/loader.js'
import { act } from '../query/methods.js'
import type { Run } from '../query/run.js'
import type { TaskPolicy } from '../retry/task.js'
import type { PageFields } from './infinite-query.js'
import {
  cursorBeyond,
  type Direction,
  isDeadEnd,
  type PageList,
  type Paging,
  rowsIn,
  withCursors,
  withPage,
} from './page-list.js'

type Pages = Pick<ShownEntry, '_value' | '_extra'>

// Saved data may date from before this query had pages.
const pagesIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

const endOf = (direction: Direction): number => (direction === 'nextCursor' ? -1 : 0)

/** Loads a list of pages, which is one reading. A run either walks them all again or, if it is partial, adds one. */
class PagedLoader implements Loader {
  readonly _policy: TaskPolicy
  readonly _methods: object
  private readonly _inner: Loader
  private readonly _handle: QueryHandle
  /** The pages as the server sent them, by the `_extra` of their reading, which its changes hand on. */
  private readonly _sent: WeakMap<object, PageList>
  /** The ends at which more has been asked for, in order. The first is being loaded, or waits for a refresh. */
  private _wanted: Direction[] = []
  /** The end at which the run that gave up was loading. */
  private _failedAt: Direction | undefined
  /** The last list whose cursors had to be worked out. */
  private _workedOut: PageList | undefined

  constructor(inner: Loader, handle: QueryHandle) {
    const more = (direction: Direction) => () =>
      act(handle, (present) => (present._loader as PagedLoader)._loadMore(direction))
    this._inner = inner
    this._handle = handle
    this._policy = inner._policy
    this._sent = handle._node._runtime._feature('pages', () => new WeakMap())
    this._methods = { loadNext: more('nextCursor'), loadPrevious: more('previousCursor') }
  }

  _describe(entry: ShownEntry, run: Run | undefined): PageFields {
    return {
      hasNext: this._hasMore('nextCursor', entry),
      hasPrevious: this._hasMore('previousCursor', entry),
      isLoadingNext: !!run && this._wanted.includes('nextCursor'),
      isLoadingPrevious: !!run && this._wanted.includes('previousCursor'),
    }
  }

  _retry(): boolean {
    return !!this._failedAt && !!this._loadMore(this._failedAt)
  }

  _wantsMore(): boolean {
    return this._wanted.length > 0
  }

  async _load(run: Run): Promise<Reply> {
    const direction = run._isPartial ? this._wanted[0] : undefined
    // A partial run that asks again has a page which overlapped a write. Only a new list shows that change once.
    const isFirstAsk = direction && run._sentAt === undefined
    const one = isFirstAsk && !this._hasShifted(direction) && (await this._loadOne(run, direction))
    if (one) return one
    const [walked, began] = await this._walk(run, direction ? undefined : this._paging.refreshPages)
    const list = direction ? await this._extend(run, walked, direction) : walked
    const store = (reading: Reading): void =>
      this._handle._entry._take(
        run._withEdits({ ...reading, _value: list._pages, _extra: this._extraFor(list) }),
      )
    return { _began: began, _store: store }
  }

  _notice(notice: Notice, run?: Run): void {
    const asked = run?._isPartial && notice !== 'outdated' ? this._wanted.shift() : undefined
    const hasPages = notice === 'success' || notice === 'outdated'
    this._failedAt = notice === 'error' ? asked : undefined
    this._wanted = hasPages ? this._wanted.filter((direction) => this._hasMore(direction)) : []
    if (notice === 'key') this._workedOut = undefined
  }

  private get _paging(): Paging {
    return this._handle._node._options as never
  }

  private _firstCursor(): unknown {
    const { firstCursor } = this._paging
    return this._handle._id && typeof firstCursor === 'function'
      ? firstCursor(this._handle._key)
      : firstCursor
  }

  /** What cursors are taken from: the pages as the server sent them, unless pages have been added or removed since. */
  private _listOf({ _value: value, _extra: extra }: Pages = this._handle._entry): PageList {
    const pages = pagesIn(value)
    const sent = extra && this._sent.get(extra)
    if (sent?._pages.length === pages.length) return sent
    if (this._workedOut?._pages !== pages) {
      const { cursor = this._firstCursor() } = (extra ?? {}) as { cursor?: unknown }
      this._workedOut = withCursors(pages, cursor, this._paging, sent ?? this._workedOut, this._firstCursor())
    }
    return this._workedOut
  }

  private _extraFor(list: PageList): object {
    const [cursor] = list._cursors
    const extra = cursor === undefined || cursor === this._firstCursor() ? {} : { cursor }
    this._sent.set(extra, list)
    this._workedOut = list
    return extra
  }

  private _isWritten(): boolean {
    const { _base: base, _done: done } = this._handle._entry
    return done.some((write) => names(base?._has, write))
  }

  /** Whether the server's further pages would skip rows, as some have gone, or bring one that a write has put at this end. */
  private _hasShifted(direction: Direction): boolean {
    const { _extra: extra, _value: value } = this._handle._entry
    const sent = extra && this._sent.get(extra)
    if (!sent) return this._isWritten()
    if (sent._pages === value) return false
    const rows = rowsIn(pagesIn(value))
    const sentRows = rowsIn(sent._pages)
    if (rows.length <= sentRows.length) return rows.length < sentRows.length
    return this._isWritten() && !isEqual(rows.at(endOf(direction)), sentRows.at(endOf(direction)))
  }

  /** Whether the page has the last row before it again, as it does when a row has been added and pages go by offset. */
  private _repeats(page: unknown, direction: Direction): boolean {
    const last = rowsIn(pagesIn(this._handle._entry._value)).at(endOf(direction))
    return rowsIn([page]).some((row) => isEqual(last, row))
  }

  private _hasMore(direction: Direction, entry?: ShownEntry): boolean {
    return guarded(() => cursorBeyond(this._listOf(entry), direction, this._paging)) !== undefined
  }

  private _loadMore(direction: Direction): Promise<unknown> {
    const handle = this._handle
    if (!handle._entry._hasValue()) return handle._readUntil((handle._run ?? handle._start('user'))._promise)
    if (!handle._run && !this._hasMore(direction)) return Promise.resolve(handle._entry._shown)
    if (!this._wanted.includes(direction)) this._wanted.push(direction)
    handle._changed('more')
    handle._review('change')
    handle._run?._askFor()
    const follow = async (): Promise<unknown> => {
      let pages = await handle._run?._promise
      while (handle._run && this._wanted.includes(direction)) pages = await handle._run._promise
      return pages
    }
    return ignorable(handle._readUntil(follow()))
  }

  private async _fetchPage(run: Run, cursor: unknown): Promise<Reply> {
    if (run._sentAt !== undefined) run._endIfUnwanted()
    return this._inner._load(run, { _context: { cursor } })
  }

  /** Gives nothing if the page cannot be put beside the others. */
  private async _loadOne(run: Run, direction: Direction): Promise<Reply | undefined> {
    const { _entry: entry } = this._handle
    const beyond = (): unknown => cursorBeyond(this._listOf(), direction, this._paging)
    const cursor = beyond()
    if (cursor === undefined) return { _store: ignore }
    const { _value: page, _began: began } = await this._fetchPage(run, cursor)
    if (this._isWritten() && this._repeats(page, direction)) return
    const store = (reading: Reading): void => {
      const others = entry._candidate()
      const follows = others && isEqual(cursor, cursorBeyond(this._listOf(others), direction, this._paging))
      // If the pages have been replaced meanwhile, this one no longer follows them, and is asked for once more.
      if (follows) this._join(run, others, { ...reading, _value: page }, direction, cursor)
      else this._wanted.unshift(direction)
    }
    return { _began: began, _store: store }
  }

  /** The list is as old as its earlier pages, and has only the changes that the new one has too. */
  private _join(run: Run, others: Reading, page: Reading, direction: Direction, cursor: unknown): void {
    const { _entry: entry } = this._handle
    const sent = this._listOf(others)
    const present = { _pages: pagesIn(others._value), _cursors: sent._cursors }
    // The other pages have had the pushes already.
    const { _pages: all } = withPage(present, direction, page._value, cursor, {})
    const edited = run._withEdits({ ...page, _value: all })
    const editedPages = pagesIn(edited._value)
    const added = editedPages.length === all.length ? editedPages.at(endOf(direction)) : page._value
    const joined: Reading = {
      ...others,
      _to: Math.max(others._to, page._to),
      _has: changesIn(others).filter(
        (change) => !names(entry._done, change) || contains(page, change) === 'yes',
      ),
      _extra: this._extraFor(withPage(sent, direction, page._value, cursor, this._paging)),
    }
    const read = { _id: `page ${page._from}`, _order: 0, _from: page._from, _to: page._to }
    const { _pages: pages } = withPage(present, direction, added, cursor, this._paging)
    entry._take(including(joined, read, pages), { ...edited, _value: [added] })
  }

  /** Fetches the pages that show again, or the first `most` of them, with new cursors. Also gives when that began. */
  private async _walk(run: Run, most = Infinity): Promise<[PageList, number | undefined]> {
    const shown = this._listOf()
    const count = Math.min(shown._pages.length, most)
    const firstCursor = this._firstCursor()
    const start = shown._cursors[0] ?? firstCursor
    const { _value: page, _began: began } = await this._fetchPage(run, start)
    let list: PageList = { _pages: [page], _cursors: [start] }
    // The empty page before the start of a list leads nowhere, so the walk goes on where it did before.
    if (!isEqual(start, firstCursor) && isDeadEnd(list, shown, this._paging)) {
      const cursor = shown._cursors[1] ?? firstCursor
      list = withPage(list, 'nextCursor', (await this._fetchPage(run, cursor))._value, cursor, {})
    }
    for (let left = count - list._pages.length; left > 0; left--) {
      list = await this._extend(run, list, 'nextCursor')
    }
    return [list, began]
  }

  private async _extend(run: Run, list: PageList, direction: Direction): Promise<PageList> {
    const cursor = cursorBeyond(list, direction, this._paging)
    if (cursor === undefined) return list
    return withPage(list, direction, (await this._fetchPage(run, cursor))._value, cursor, this._paging)
  }
}

export const paged = (inner: Loader, handle: QueryHandle): Loader => new PagedLoader(inner, handle)
