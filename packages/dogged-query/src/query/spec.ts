import { checkOptions, checkValue, FUNCTION, type OptionTypes } from '../platform/check-options.js'
import { isPlainObject } from '../platform/compare.js'
import { fetchLoader, type Loader, type WrapLoader } from './loader.js'
import { QUERY_OPTION_TYPES } from './options.js'
import type { QuerySpec } from './query-node.js'

/** A fetcher may bring the loader that is to call it. */
export type Fetcher = QuerySpec['_fetch'] & { readonly _loader?: Loader }

/** Checks the arguments that every kind of query takes: one object, or a fetcher, `deps` and options. */
export function querySpec(
  args: unknown[],
  wrapLoader?: WrapLoader,
  moreOptionTypes?: OptionTypes,
): QuerySpec {
  const [first, listed, given] = args
  const { fetch, deps, ...options } = isPlainObject(first)
    ? first
    : { ...(given as object), fetch: first, deps: listed }
  checkValue(isPlainObject(first) ? 'fetch' : 'the fetcher', fetch, FUNCTION)
  if (deps !== undefined) checkValue('deps', deps, FUNCTION)
  const { _loader: inner = fetchLoader } = fetch as Fetcher
  return {
    _fetch: fetch as Fetcher,
    _deps: deps as QuerySpec['_deps'],
    _options: checkOptions(options, { ...QUERY_OPTION_TYPES, ...moreOptionTypes }),
    _createLoader: (handle) => wrapLoader?.(inner, handle) ?? inner,
  }
}
