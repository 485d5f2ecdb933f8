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

/**
 * Pages that were restored or set by hand come without cursors, which are then worked out from `start`.
 * An empty first page gives none for the second, which then keeps the one it had, or else has `firstCursor`.
 */
export function withCursors(
  pages: unknown[],
  start: unknown,
  paging: Paging,
  last: PageList | undefined,
  firstCursor: unknown,
): PageList {
  const list: PageList = { _pages: [], _cursors: [] }
  pages.forEach((page, index) => {
    const cursor = index ? cursorBeyond(list, 'nextCursor', paging) : start
    list._cursors.push(cursor ?? (index === 1 ? (last?._cursors[1] ?? firstCursor) : undefined))
    list._pages.push(page)
  })
  return { ...list, _pages: pages }
}

const DEEPEST_LIST = 4

const listsIn = (value: unknown, depth = 0): unknown[][] =>
  Array.isArray(value)
    ? [value]
    : Object.values(depth < DEEPEST_LIST && typeof value === 'object' ? (value ?? {}) : {}).flatMap((part) =>
        listsIn(part, depth + 1),
      )

export const rowsIn = (pages: unknown[]): unknown[] => pages.flatMap((page) => listsIn(page).flat())

/** An empty list, or an object whose lists, nested ones too, are all empty. */
function isEmpty(page: unknown): boolean {
  const lists = listsIn(page)
  return lists.length > 0 && lists.every((list) => !list.length)
}

/** Whether the one page of `list` is an empty one before the start, rather than the last of a list that has shrunk. */
export function isDeadEnd(list: PageList, held: PageList, paging: Paging): boolean {
  if (cursorBeyond(list, 'nextCursor', paging) !== undefined) return false
  const heldFirst = { _pages: held._pages.slice(0, 1), _cursors: held._cursors }
  const ledNowhere = held._pages.length > 1 && cursorBeyond(heldFirst, 'nextCursor', paging) === undefined
  return ledNowhere || isEmpty(list._pages[0])
}

/** `list` with one more page, and without those at the other end that `maxPages` leaves no room for. */
export function withPage(
  list: PageList,
  direction: Direction,
  page: unknown,
  cursor: unknown,
  { maxPages = Infinity }: Pick<Paging, 'maxPages'>,
): PageList {
  // An empty page pushes no other out, and a run of them leaves the nearest that has rows.
  const inward = direction === 'nextCursor' ? [...list._pages].reverse() : list._pages
  const room = isEmpty(page)
    ? Math.max(maxPages, inward.findIndex((held) => !isEmpty(held)) + 1) + 1
    : maxPages
  const join = (items: unknown[], item: unknown): unknown[] =>
    direction === 'nextCursor' ? [...items, item].slice(-room) : [item, ...items].slice(0, room)
  return { _pages: join(list._pages, page), _cursors: join(list._cursors, cursor) }
}
