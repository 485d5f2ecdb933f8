import { checkValue, FUNCTION, NUMBER, type OptionTypes } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import type { Deps } from '../query/dependencies.js'
import { defineFamily, type Family, type FamilyOptions } from '../query/family.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryOptions } from '../query/options.js'
import type { Query, QueryContext, ResolvedDeps, WithDeps } from '../query/query.js'
import type { QuerySpec } from '../query/query-node.js'
import { SingleNode } from '../query/single-node.js'
import { querySpec } from '../query/spec.js'
import { define } from '../store/node.js'
import { paged } from './paged-loader.js'

type FindCursor<Page, Cursor> = (
  page: Page,
  context: { cursor: Cursor; pages: readonly Page[] },
) => Cursor | null | undefined

export interface PageOptions<Page, Cursor, First = Cursor> {
  /** The cursor of the first page. */
  firstCursor: First
  /** The cursor of the page after the last, or `null` or `undefined` at the end. */
  nextCursor: FindCursor<Page, Cursor>
  /** The cursor of the page before the first, or `null` or `undefined` at the start. */
  previousCursor?: FindCursor<Page, Cursor>
  /** Most pages kept; loading one more drops one at the other end. Default `Infinity`. */
  maxPages?: number
  /** A refresh fetches this many pages from the first, and drops the rest. Default: all that are held. */
  refreshPages?: number
}

export interface PageFields {
  readonly hasNext: boolean
  readonly hasPrevious: boolean
  /** The next page is loading, or waits for a refresh to end. */
  readonly isLoadingNext: boolean
  readonly isLoadingPrevious: boolean
}

// biome-ignore lint/suspicious/noExplicitAny: as in `QueryContext`
export interface PageContext<State, Page, Cursor, Dependencies = any[]>
  extends QueryContext<State, Page[], Dependencies> {
  cursor: Cursor
}

/** A query whose value is a list of pages. */
export interface InfiniteQuery<State, Page, _Cursor> extends Query<State, Page[]>, PageFields {
  /** Adds the next page, after any refresh in progress. Resolves to all the pages. */
  loadNext(): Promise<Page[]>
  /** Adds the page before the first, in the same way. */
  loadPrevious(): Promise<Page[]>
}

/** A list of pages for each key. */
export interface InfiniteQueryFamily<State, Key, Page, Cursor>
  extends Family<Key, InfiniteQuery<State, Page, Cursor>> {}

const PAGE_OPTION_TYPES: OptionTypes = { previousCursor: FUNCTION, maxPages: NUMBER, refreshPages: NUMBER }

function pagedSpec(args: unknown[]): QuerySpec {
  const spec = querySpec(args, paged, PAGE_OPTION_TYPES)
  const options: Partial<PageOptions<unknown, unknown>> = spec._options
  checkValue('nextCursor', options.nextCursor, FUNCTION)
  for (const name of ['maxPages', 'refreshPages'] as const) {
    if ((options[name] ?? 1) < 1) throw misuse(`${name} must be 1 or more, not ${options[name]}`)
  }
  return spec
}

/** A query of pages. A refresh walks them again with new cursors and swaps them in together. */
export function infiniteQuery<
  State = RegisteredState,
  Page = unknown,
  Cursor = unknown,
  const List extends readonly unknown[] = [],
  Previous = Page,
>(
  definition: WithDeps<State, List> & {
    fetch: (context: PageContext<State, Previous, Cursor, ResolvedDeps<List>>) => Page | PromiseLike<Page>
  } & PageOptions<NoInfer<Page>, Cursor> &
    QueryOptions<State, NoInfer<Page>[]>,
): InfiniteQuery<State, Page, Cursor>
/** The same, with the fetcher, its dependencies and the options as three arguments. */
export function infiniteQuery<State = RegisteredState, Page = unknown, Cursor = unknown, Previous = Page>(
  fetcher: (context: PageContext<State, Previous, Cursor>) => Page | PromiseLike<Page>,
  deps: Deps<State> | undefined,
  options: PageOptions<NoInfer<Page>, Cursor> & QueryOptions<State, NoInfer<Page>[]>,
): InfiniteQuery<State, Page, Cursor>
export function infiniteQuery(...args: unknown[]): unknown {
  const spec = pagedSpec(args)
  return define(`${QUERY_METHODS} loadNext loadPrevious`, SingleNode, () => spec)
}

/** A query of pages for each key, such as the comments of each post. `firstCursor` may be a function of the key. */
export function infiniteQueryFamily<
  State = RegisteredState,
  Key = unknown,
  Page = unknown,
  Cursor = unknown,
  const List extends readonly unknown[] = [],
  Previous = Page,
>(
  definition: WithDeps<State, List> & {
    fetch: (
      key: Key,
      context: PageContext<State, Previous, Cursor, ResolvedDeps<List>>,
    ) => Page | PromiseLike<Page>
  } & PageOptions<NoInfer<Page>, Cursor, Cursor | ((key: Key) => Cursor)> &
    FamilyOptions<State, NoInfer<Page>[]>,
): InfiniteQueryFamily<State, Key, Page, Cursor>
/** The same, with the fetcher, its dependencies and the options as three arguments. */
export function infiniteQueryFamily<
  State = RegisteredState,
  Key = unknown,
  Page = unknown,
  Cursor = unknown,
  Previous = Page,
>(
  fetcher: (key: Key, context: PageContext<State, Previous, Cursor>) => Page | PromiseLike<Page>,
  deps: Deps<State> | undefined,
  options: PageOptions<NoInfer<Page>, Cursor, Cursor | ((key: Key) => Cursor)> &
    FamilyOptions<State, NoInfer<Page>[]>,
): InfiniteQueryFamily<State, Key, Page, Cursor>
export function infiniteQueryFamily(...args: unknown[]): unknown {
  return defineFamily(pagedSpec(args))
}
