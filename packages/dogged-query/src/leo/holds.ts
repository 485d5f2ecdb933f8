import type { Binding } from './binding.js'
import type { Link } from './field.js'
import { attemptsOf, Hold, handleOf, runtimeOf, Wait } from './internals.js'

// A component that suspends before it has mounted has no effects, so a hold reads its query for it. It lasts
// until the component commits or throws: without one, a stale or failed query would load again at each render.

/** The hold of the suspended component that is reading this field, if there is one. */
export const holdOn = (link: Link): Hold | undefined =>
  link._kind === 'query' ? Hold._on(handleOf(link._node())) : undefined

/** Whether a render is to take the query as its hold has left it. It is not, once an error boundary has been reset. */
export function isHeld(link: Link): boolean {
  const hold = holdOn(link)
  return !!hold && (hold._handle._error === undefined || hold._owesError())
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
