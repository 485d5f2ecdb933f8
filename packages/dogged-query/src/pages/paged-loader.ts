import { guarded, ignorable, ignore } from '../platform/errors.js'
import { isEqual } from '../platform/share.js'
import type { Origin } from '../query/entry.js'
import type { QueryHandle } from '../query/handle.js'
import { applyLayers, hasSucceeded } from '../query/layer.js'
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
  withCursors,
  withPage,
} from './page-list.js'

/** Loads a list of pages. A run either walks them all again or adds one. */
class PagedLoader implements Loader {
  readonly _policy: TaskPolicy
  readonly _methods: object
  private readonly _inner: Loader
  private readonly _handle: QueryHandle
  /** The ends at which more has been asked for, in order. The first is being loaded, or waits for a refresh. */
  private _wanted: Direction[] = []
  /** The latest run that was started to add a page. */
  private _extending: Run | undefined
  /** The end at which the run that gave up was loading. */
  private _failedAt: Direction | undefined
  private _list: PageList | undefined

  constructor(inner: Loader, handle: QueryHandle) {
    const more = (direction: Direction) => () =>
      act(handle, (present) => (present._loader as PagedLoader)._loadMore(direction))
    this._inner = inner
    this._handle = handle
    this._policy = inner._policy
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

  _outlasts(run: Run): boolean {
    return run === this._extending
  }

  async _load(run: Run): Promise<Reply> {
    const direction = run === this._extending ? this._wanted[0] : undefined
    // A page that is asked for a second time has overlapped a write. Only a new list shows that change once.
    const one = direction && run._sentAt === undefined && (await this._loadOne(run, direction))
    if (one) return one
    const [walked, began] = await this._walk(run, direction ? undefined : this._paging.refreshPages)
    const list = direction ? await this._extend(run, walked, direction) : walked
    const store = (updatedAt: number): void =>
      this._store(list, run._withEdits(list._pages, began), { _began: began, _updatedAt: updatedAt })
    return { _began: began, _store: store }
  }

  _notice(notice: Notice, run?: Run): void {
    if (notice === 'value' || notice === 'unwanted') return
    const added = run && run === this._extending && notice !== 'outdated' ? this._wanted.shift() : undefined
    this._extending = undefined
    this._failedAt = notice === 'error' ? added : undefined
    const hasPages = notice === 'success' || notice === 'outdated'
    this._wanted = hasPages ? this._wanted.filter((direction) => this._hasMore(direction)) : []
    if (notice === 'key') this._list = undefined
    if (this._wanted.length) this._startExtending()
    // One more page does not bring the others up to date.
    else if (notice === 'success' && this._handle._entry._isStale) this._handle._refresh()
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

  private _listOf({ _value: value, _extra: extra }: ShownEntry = this._handle._entry): PageList {
    // Saved data may date from before this query had pages.
    const pages: unknown[] = Array.isArray(value) ? value : []
    if (this._list?._pages !== pages) {
      const { cursor } = (extra ?? {}) as { cursor?: unknown }
      this._list = withCursors(
        pages,
        cursor ?? this._firstCursor(),
        this._paging,
        this._list,
        this._firstCursor(),
      )
    }
    return this._list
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
    const first = handle._run ?? this._startExtending()
    first._askFor()
    const follow = async (): Promise<unknown> => {
      let pages = await first._promise
      while (handle._run && this._wanted.includes(direction)) pages = await handle._run._promise
      return pages
    }
    return ignorable(handle._readUntil(follow()))
  }

  private _startExtending(): Run {
    this._extending = this._handle._start('user')
    return this._extending
  }

  private async _fetchPage(run: Run, cursor: unknown): Promise<Reply> {
    if (run._isCurrent() && run._sentAt !== undefined && !this._handle._mayLoad(run)) this._handle._end()
    return this._inner._load(run, { _context: { cursor } })
  }

  /** Gives nothing if the page cannot be put beside those held. */
  private async _loadOne(run: Run, direction: Direction): Promise<Reply | undefined> {
    const beyond = (): unknown => cursorBeyond(this._listOf(), direction, this._paging)
    const cursor = beyond()
    if (cursor === undefined) return { _store: ignore }
    const { _value: page, _began: began } = await this._fetchPage(run, cursor)
    const after = (edit: (pages: unknown[]) => unknown): unknown => {
      const { _pages: joined } = withPage(this._listOf(), direction, page, cursor, {})
      const edited = edit(joined) as unknown[] | undefined
      return edited?.length === joined.length ? edited.at(direction === 'nextCursor' ? -1 : 0) : page
    }
    // The page has what earlier writes did. If their layers would do it again, the pages under those must go.
    const landed = this._handle._entry._layers.filter(hasSucceeded)
    if (
      !isEqual(
        page,
        after((pages) => applyLayers(landed, pages)),
      )
    )
      return
    const store = (): void => {
      // The pages have been replaced meanwhile, and this one no longer follows them. It stays wanted.
      if (!isEqual(cursor, beyond())) {
        this._extending = undefined
        return
      }
      // The pages held have had the edits already.
      const edited = after((pages) => run._withEdits(pages, began))
      const list = withPage(this._listOf(), direction, edited, cursor, this._paging)
      this._store(list, list._pages)
    }
    return { _began: began, _store: store }
  }

  /** Fetches the pages held again, or the first `most` of them, with new cursors. Also gives when that began. */
  private async _walk(run: Run, most = Infinity): Promise<[PageList, number | undefined]> {
    const held = this._listOf()
    const count = Math.min(held._pages.length, most)
    const firstCursor = this._firstCursor()
    const start = held._cursors[0] ?? firstCursor
    const { _value: page, _began: began } = await this._fetchPage(run, start)
    let list: PageList = { _pages: [page], _cursors: [start] }
    // The empty page before the start of a list leads nowhere, so the walk goes on where it did before.
    if (!isEqual(start, firstCursor) && isDeadEnd(list, held, this._paging)) {
      const cursor = held._cursors[1] ?? firstCursor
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

  /** Without an `age` the pages add to those held, which keep theirs. */
  private _store({ _cursors: cursors }: PageList, pages: unknown, age?: Partial<Origin>): void {
    const { _entry: entry } = this._handle
    const [cursor] = cursors
    const extra = cursor === undefined || cursor === this._firstCursor() ? {} : { cursor }
    if (!entry._write(pages, { _source: 'fetch', ...age, _extra: extra })) return
    this._list = { _pages: entry._value as unknown[], _cursors: cursors }
    // An edit has added or removed a page.
    if (this._list._pages.length !== cursors.length) this._list = undefined
  }
}

export const paged = (inner: Loader, handle: QueryHandle): Loader => new PagedLoader(inner, handle)
