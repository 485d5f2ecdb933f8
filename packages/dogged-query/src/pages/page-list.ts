import type { PageOptions } from './infinite-query.js'

export type Direction = 'nextCursor' | 'previousCursor'
export type Paging = PageOptions<unknown, unknown>

/** Pages with the cursor that each was fetched by. */
export interface PageList {
  readonly _pages: unknown[]
  readonly _cursors: unknown[]
}

/** The cursor beyond one end of `list`, or `undefined` at the end. */
export function cursorBeyond(
  { _pages: pages, _cursors }: PageList,
  direction: Direction,
  paging: Paging,
): unknown {
  if (!pages.length) return
  const index = direction === 'nextCursor' ? pages.length - 1 : 0
  return paging[direction]?.(pages[index], { cursor: _cursors[index], pages }) ?? undefined
}

/** Pages that were restored or set by hand come without cursors, which are then worked out from the first. */
export function withCursors(pages: unknown[], firstCursor: unknown, paging: Paging): PageList {
  const list: PageList = { _pages: [], _cursors: [] }
  for (const page of pages) {
    list._cursors.push(list._pages.length ? cursorBeyond(list, 'nextCursor', paging) : firstCursor)
    list._pages.push(page)
  }
  return { ...list, _pages: pages }
}

/** `list` with one more page, and without those at the other end that `maxPages` leaves no room for. */
export function withPage(
  list: PageList,
  direction: Direction,
  page: unknown,
  cursor: unknown,
  { maxPages = Infinity }: Paging,
): PageList {
  const join = (items: unknown[], item: unknown): unknown[] =>
    direction === 'nextCursor' ? [...items, item].slice(-maxPages) : [item, ...items].slice(0, maxPages)
  return { _pages: join(list._pages, page), _cursors: join(list._cursors, cursor) }
}
