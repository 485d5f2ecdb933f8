import type { Binding } from './binding.js'
import type { Link } from './field.js'
import { attemptsOf, handleOf, Lease, runtimeOf, Wait } from './internals.js'

// A component that suspends before it has mounted has no effects, so a lease reads its query for it. It lasts
// until the component commits or throws: without one, a stale or failed query would load again at each render.

/** The lease of the suspended component that is reading this field, if there is one. */
export const leaseOn = (link: Link): Lease | undefined =>
  link._kind === 'query' ? Lease._on(handleOf(link._node())) : undefined

/** Whether a render is to take the query as its lease has left it. It is not, once an error boundary has been reset. */
export function isLeased(link: Link): boolean {
  const lease = leaseOn(link)
  return !!lease && (lease._handle._error === undefined || lease._owesError())
}

/** Becomes the reader of these fields' queries, or goes on being it. Not for use during render. */
export function waitFor({ _engine: engine }: Binding, links: Link[]): Wait {
  const runtime = runtimeOf(engine)
  const handles = links.flatMap((link) => (link._kind === 'query' ? handleOf(link._node()) : []))
  // This hook suspends for a refresh too, so having a value does not end the wait.
  const wait = Wait._for(runtime, handles, () => true)
  runtime._flush()
  return wait
}

export const noteSuspending = (binding: Binding): unknown =>
  attemptsOf(runtimeOf(binding._engine))._noteSuspending()
