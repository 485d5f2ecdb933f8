import { onQueryEvent } from 'dogged-query'
import { createApp, type EffectName } from './app.js'
import { ProbeCheck } from './checks/probes.js'
import { RunCheck } from './checks/runs.js'
import { basisOf, queryOf, TARGETS, type Target, UPSTREAM, type WriteInput } from './model/resources.js'
import type { Simulation } from './simulation.js'

/** One page load: a store, what the page holds of it, and the functions through which it reaches the server. */
export class Tab {
  store: ReturnType<typeof createApp>
  runs = new RunCheck(this)
  probes = new ProbeCheck(this)
  isClosed = false
  /** Requests up to this one date from before a logout. */
  loggedOutAt = 0
  /** The same, for the last logout that reached the storage. */
  wipedAt = 0
  readers = new Map<Target, (() => void)[]>(TARGETS.map((target) => [target, []]))
  /** Nothing handles these until the tab's last check, so one that may not be ignored gives itself away. */
  promises: [label: string, promise: Promise<unknown>][] = []
  loads?: AbortController
  /** Cancelled by the app, and not asked for since. */
  cancelled = new Set<Target>()
  /** Steps that wait to run inside a callback of each kind. */
  armed = new Map<string, () => void>()

  constructor(
    readonly sim: Simulation,
    readonly name: string,
    /** The same after a reload. */
    readonly seat: number,
  ) {
    this.store = createApp(this)
    this.store.subscribe(() => {
      this.observe()
      this.callBack('subscriber')
    })
    onQueryEvent(this.store, (event) => {
      if (event.type === 'error' && event.kind === 'query') this.runs.gaveUp(event)
      this.callBack('event')
    })
  }

  query = (target: Target) => queryOf(this.store.getState(), target)

  isHydrating = () => this.store.persist?.hasHydrated() === false

  /** Checks what a page would show now. */
  observe() {
    if (this.isClosed) return
    this.probes.observe()
    for (const target of this.sim.setup.queries) {
      const query = this.query(target)
      this.runs.observe(target, query)
      this.sim.values.observe(this, target, query)
    }
  }

  callBack(kind: string) {
    const step = this.armed.get(kind)
    if (!this.armed.delete(kind) || this.isClosed) return
    this.sim.log?.(`inside the ${kind} callback:`)
    step()
  }

  read(target: Target, key: string, context) {
    const { server, setup, values } = this.sim
    const { cursor, deps, previous, signal, attempt } = context
    const basis = UPSTREAM[target] && basisOf(deps)
    const isSteady = setup.steadyValues && (target === 'owner' || target === 'summary')
    const [request, reply] = server.accept(
      {
        tab: this,
        kind: 'read',
        label: `${target}/${key}${cursor === undefined ? '' : ` page ${cursor}`}, attempt ${attempt}`,
        work: () => ({
          ...server.read(target, key, cursor),
          ...(basis && { basis }),
          ...(!isSteady && { request: request.id }),
        }),
        isHeld: target === 'ticker' ? () => previous?.version === (server.versions.ticker ?? 0) : undefined,
      },
      signal,
    )
    if (target === 'digest') values.checkDiamond(this, deps)
    this.cancelled.delete(target)
    this.probes.sent(request, this.runs.called(target, key, context, request))
    this.callBack('fetcher')
    return reply
  }

  write(name: EffectName, input: WriteInput, { signal, idempotencyKey }) {
    const { server, writes } = this.sim
    const work = () => server.write(input, idempotencyKey)
    const [request, reply] = server.accept(
      { tab: this, kind: 'write', label: `${name} ${input.id}`, work },
      signal,
    )
    this.probes.sent(request, writes.sent(input.id, idempotencyKey, request))
    this.callBack('fetcher')
    return reply
  }

  ask(kind: 'heartbeat' | 'authenticate', signal?: AbortSignal) {
    const [request, reply] = this.sim.server.accept({ tab: this, kind, label: kind, work() {} }, signal)
    if (kind === 'heartbeat') this.probes.sent(request)
    return reply
  }

  settled(id: number, error?: Error) {
    this.sim.writes.settled(this, id, error)
    this.callBack('settled')
  }
}
