import type { Binding } from './binding.js'
import { definitionOf, type Fields, type Link } from './field.js'
import type { UseBoundAsyncStoreOptions } from './hook-types.js'
import { checkFunction, misuse } from './internals.js'

type Selector = (state: Fields) => unknown
type Options = UseBoundAsyncStoreOptions<unknown>

/** One item of what a hook is asked for. */
export type Request = Selector | { selector: Selector; opts?: Options }

/** A request, resolved against the store as it is now. */
export interface Reading {
  _link: Link
  _options: Options
  /** The field itself, then all whose loading counts as its own. */
  _followed: Link[]
}

function withUpstream(link: Link): Link[] {
  // A set visits what is added to it on the way.
  const found = new Set([link])
  for (const one of found) if (one._kind === 'query') for (const next of one._upstream) found.add(next)
  return [...found]
}

/** Runs a request's selector. `hydration` is that of the store's provider, if it has one. */
export function resolve(binding: Binding, request: Request, hydration?: Promise<void>): Reading {
  const { selector, opts } = typeof request === 'object' ? request : { selector: request, opts: undefined }
  checkFunction('the selector', selector)
  const field = selector(binding._store.getState())
  const link = binding._linkOf(field)
  if (!link) {
    throw misuse(
      definitionOf(field)
        ? 'the selected field is not bound. Make it a top-level field of this store before calling hook(store).'
        : 'the selector must give a query or effect of the store',
    )
  }
  if (opts?.value !== undefined && !Number.isFinite(opts.timestamp)) {
    throw misuse(`the value given for "${link._key}" needs a timestamp, in epoch ms`)
  }
  return {
    _link: link,
    _options: { ...opts, hydration: opts?.hydration ?? hydration },
    _followed: opts?.followDeps === false ? [link] : withUpstream(link),
  }
}
