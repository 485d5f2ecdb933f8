import { guarded, ignorable } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader, Notice, Reply, ShownEntry } from '../query/loader.js'
import { act } from '../query/methods.js'
import type { Run } from '../query/run.js'
import type { TaskPolicy } from '../retry/task.js'
import type { PageFields } from './infinite-query.js'
import {
  cursorBeyond,
  type Direction,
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

  async _load(run: Run): Promise<Reply> {
    const held = this._listOf()
    if (run === this._extending) {
      const list = await this._extend(run, held, this._wanted[0] as Direction)
      return { _store: () => this._store(list) }
    }
    const cursor = held._cursors[0] ?? this._firstCursor()
    const { _value: page, _began: began } = await this._inner._load(run, { _context: { cursor } })
    let list: PageList = { _pages: [page], _cursors: [cursor] }
    for (let left = held._pages.length - 1; left > 0; left--) {
      if (run._isCurrent() && !this._handle._mayLoad(run)) this._handle._end()
      list = await this._extend(run, list, 'nextCursor')
    }
    return { _began: began, _store: () => this._store(list, began) }
  }

  _notice(notice: Notice, run?: Run): void {
    if (notice === 'value' || notice === 'unwanted') return
    const added = run && run === this._extending ? this._wanted.shift() : undefined
    this._extending = undefined
    this._failedAt = notice === 'error' ? added : undefined
    this._wanted = notice === 'success' ? this._wanted.filter((direction) => this._hasMore(direction)) : []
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
      this._list = withCursors(pages, cursor ?? this._firstCursor(), this._paging)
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

  private async _extend(run: Run, list: PageList, direction: Direction): Promise<PageList> {
    const cursor = cursorBeyond(list, direction, this._paging)
    if (cursor === undefined) return list
    const { _value: page } = await this._inner._load(run, { _context: { cursor } })
    return withPage(list, direction, page, cursor, this._paging)
  }

  /** Without `began`, the pages add to those held. */
  private _store({ _pages: pages, _cursors: cursors }: PageList, began?: number): void {
    const { _entry: entry } = this._handle
    const [cursor] = cursors
    const extra = cursor === undefined || cursor === this._firstCursor() ? {} : { cursor }
    entry._write(pages, { _source: 'fetch', _began: began, _updatedAt: Date.now(), _extra: extra })
    this._list = { _pages: entry._value as unknown[], _cursors: cursors }
  }
}

export const paged = (inner: Loader, handle: QueryHandle): Loader => new PagedLoader(inner, handle)
