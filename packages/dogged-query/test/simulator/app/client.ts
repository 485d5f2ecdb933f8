import { basisOf, contentOf, type Target, UPSTREAM, type Value, type WriteInput } from '../model/resources.js'
import type { Request } from '../model/server.js'
import type { Tab } from '../tab.js'
import type { EffectName } from './effects.js'

/** Long enough for an item to have shown, in ms. */
const WORD_DELAY = 400

/** The functions through which one tab reaches the server. Each tells the checks of its request. */
export class Client {
  constructor(readonly tab: Tab) {}

  read(target: Target, key: string, context) {
    const { tab } = this
    const { cursor, deps, previous, signal, attempt } = context
    const basis = UPSTREAM[target] && basisOf(target === 'badge' ? deps.slice(1) : deps)
    const isHeld = target === 'ticker' ? () => this.isNoNews(previous) : undefined
    const label = `${target}/${key}${cursor === undefined ? '' : ` page ${cursor}`}, attempt ${attempt}`
    const work = () => (isHeld?.() ? undefined : this.valueFor(request, target, key, cursor, basis))
    const [request, reply] = tab.sim.server.accept({ tab, kind: 'read', label, work, isHeld }, signal)
    if (target === 'digest') tab.sim.values.checkDiamond(tab, deps)
    this.sent(request, tab.runs.called(target, key, context, request))
    return reply
  }

  /** The first item is the present state, and each after it waits for news. A reply in plain text ends the stream. */
  async *openNews({ deps: [key], signal }, status = this.tab.probes.status) {
    const { tab } = this
    let last: Value | undefined
    tab.runs.opened(key, signal)
    while (!signal.aborted) {
      const isHeld = () => this.isNoNews(last)
      const work = () => this.valueFor(request, 'news', key)
      const [request, reply] = tab.sim.server.accept(
        { tab, kind: 'read', label: `news/${key}`, work, isHeld },
        signal,
      )
      let isEnd = false
      request.onEnd = (failure) => {
        isEnd = failure === 'text'
      }
      // A generator begins a moment after its call, which the connection may have let through before an outage.
      if (!last && status === 'online') tab.callBack('fetcher')
      else if (!last) this.sent(request, {})
      last = (await reply.catch((error) => isEnd || Promise.reject(error))) as Value
      if (isEnd) return
      if (request.isAborted) tab.sim.values.forbid('news', request.id, 'its stream was closed')
      // An item that was on its way may undo a change to a record, and a tab may stop reading before the next.
      if (last.dogs && !this.isNoNews(last)) {
        for (const other of tab.sim.tabs)
          tab.sim.clock.after(WORD_DELAY, () => other.hearWord('word of a late item'))
      }
      yield last
    }
  }

  write(name: EffectName, input: WriteInput, { signal, idempotencyKey, previous }) {
    const { tab } = this
    const { server, writes, sending, subjects } = tab.sim
    const work = () => writes.apply(input.id)
    const label = `${name} ${input.id}`
    const [request, reply] = server.accept({ tab, kind: 'write', label, idempotencyKey, work }, signal)
    subjects.checkSent(tab, writes.get(input.id), input, previous)
    this.sent(request, sending.sent(writes.get(input.id), request))
    return reply
  }

  /** Only the id that it is asked for matters, so it is answered at once. */
  async readCard(id: string) {
    this.tab.sim.subjects.checkRead(this.tab, id)
    return { id }
  }

  beat(signal: AbortSignal) {
    const { tab } = this
    const [request, reply] = tab.sim.server.accept(
      { tab, kind: 'heartbeat', label: 'heartbeat', work() {} },
      signal,
    )
    tab.probes.sent(request)
    return reply
  }

  authenticate() {
    const { server } = this.tab.sim
    const work = () => {
      server.isExpired = false
    }
    return server.accept({ tab: this.tab, kind: 'authenticate', label: 'authenticate', work })[1]
  }

  sent(request: Request, sender: object) {
    this.tab.probes.sent(request, sender)
    this.tab.callBack('fetcher')
  }

  valueFor(request: Request, target: Target, key: string, cursor?: number, basis?: string): Value {
    const value = this.tab.sim.valueFrom(request, target, key, cursor)
    if (basis) value.basis = basis
    return value
  }

  private isNoNews(known?: Value): boolean {
    return !!known && contentOf(known) === contentOf(this.tab.sim.database.read(known.target, known.key))
  }
}
