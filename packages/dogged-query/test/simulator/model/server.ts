import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import type { Moment } from './clock.js'
import { errorOf, type Failure, isTurnedAway, readPage } from './failures.js'

const LATENCY = 20
const LONG_POLL = 25_000
/** How long the server works on a write whose socket it has lost. */
const LINGERING = 2500
/** How far a hand-over's date is trusted, in ms. */
const SLACK = 30_000

/** Where a value came from: a request, `setValue` or a hand-over. */
export interface Origin {
  id: number
  kind: 'read' | 'write' | 'heartbeat' | 'authenticate' | 'setValue' | 'hand-over'
  tab: Tab
  /** Whose it is. */
  owner: string
  began: Moment
  /** When the server read its database for it. */
  made?: Moment
  /** When the tab got it, or last got it. */
  arrived?: Moment
  /** An updater made it of nothing, so the query still has no value of the server's. */
  isPartial?: boolean
}

export interface Request extends Origin {
  label: string
  idempotencyKey?: string
  /** What the server does when it gets to the request. */
  work(): unknown
  /** For a poll or a stream: whether there is no news yet. */
  isHeld?(): boolean
  /** Called in its tab. */
  onEnd?(failure?: Failure): void
  result?: unknown
  isAborted?: boolean
  isAnswered?: boolean
  /** Its success came as plain text, and so with no result. */
  isText?: boolean
  resolve(value: unknown): void
  reject(error: unknown): void
}

export const isInFlight = (request?: Request) => !!request && !request.arrived && !request.isAborted

/**
 * The requests that wait for the database. `manual` answers only when a step says so; `fast` and `down` also answer or
 * fail each request by themselves.
 */
export class Server {
  mode: 'manual' | 'fast' | 'down'
  /** Requests that have had no answer. Aborted reads stay, so that a late reply can be tried on them. */
  open: Request[] = []
  /** By id. */
  origins: Origin[] = [undefined]
  /** Everything gets a 401 until `authenticate` succeeds or the user signs in. */
  isExpired = false
  /** The idempotency keys of the writes that it is still working on. */
  running = new Set<string>()

  /** A value or a push has reached a tab since the last rest. */
  hasNews = false
  /** The rest after the last of those. */
  lastNews: Moment = { ms: -1, order: 0 }

  constructor(readonly sim: Simulation) {
    this.mode = sim.setup.server
  }

  noteNews(origin?: Origin) {
    this.hasNews = true
    if (origin) origin.arrived = this.sim.clock.moment()
    if (!this.isMisdated(origin)) return
    for (const tab of this.sim.tabs) this.sim.clock.after(1, () => tab.hearWord('word of an old hand-over'))
  }

  noteRest() {
    if (this.hasNews) this.lastNews = this.sim.clock.moment()
    this.hasNews = false
  }

  /** An old hand-over from a clock that is far ahead looks new, and only the server could tell. */
  isMisdated = (origin?: Origin) =>
    origin?.kind === 'hand-over' &&
    this.sim.setup.skew > SLACK &&
    origin.arrived?.ms - origin.made.ms >= SLACK

  note<Fields extends Partial<Origin>>(fields: Fields): Fields & Origin {
    const origin = Object.assign(fields, { id: this.origins.length, began: this.sim.clock.moment() })
    origin.owner ??= origin.tab.owner()
    this.origins.push(origin as Origin)
    return origin as Fields & Origin
  }

  /** Requests that the tab still waits for. */
  inFlight = (tab: Tab) => this.open.filter((request) => !request.isAborted && request.tab === tab)

  accept(fields: Partial<Request>, signal?: AbortSignal): [Request, Promise<unknown>] {
    const request = this.note(fields) as Request
    const reply = new Promise((resolve, reject) => Object.assign(request, { resolve, reject }))
    this.sim.log?.(`${request.tab.name} sends #${request.id} ${request.label}`)
    if (request.tab.page.isClosed)
      this.sim.violate('cleanup', `${request.label} was sent after disposeQueries`)
    this.open.push(request)
    signal?.addEventListener('abort', () => this.abort(request, signal.reason))
    this.schedule(request)
    return [request, reply]
  }

  setMode(mode: Server['mode']) {
    this.mode = mode
    for (const request of this.open) this.schedule(request)
  }

  /** The database has changed. */
  wakeHeld() {
    for (const request of this.open) if (request.isHeld) this.schedule(request)
  }

  /** Does the work, unless it is done or would be refused. */
  process(request: Request) {
    if (request.made || this.objection(request)) return
    request.made = this.sim.clock.moment()
    request.result = request.work()
  }

  answer(request: Request, given?: Failure) {
    if (request.isAnswered) return
    const isWrite = request.kind === 'write'
    // A server that gives a card its id says so.
    const isText = isWrite && given === 'text' && !request.label.startsWith('create')
    const asked = isText ? undefined : given
    // Work that has been done is not refused afterwards.
    const isLost = isWrite && (asked === 'text' || (request.made && isTurnedAway(asked)))
    const failure = isLost ? 'lost' : (asked ?? this.objection(request))
    request.isText = isText
    this.close(request)
    if (!failure || failure === 'lost') this.process(request)
    if (failure === 'lingers' && isWrite) this.linger(request)
    this.sim.log?.(`#${request.id} gets ${failure ?? given ?? JSON.stringify(request.result) ?? 'ok'}`)
    request.tab.page.run(() => {
      if (failure) request.arrived = this.sim.clock.moment()
      else this.noteNews(request)
      if (!request.isAborted) {
        request.onEnd?.(failure)
        request.tab.probes.answered(failure)
      }
      const sendPage = (type: 'text/html' | 'text/plain') =>
        readPage(type, isWrite ? 'POST' : 'GET').then(request.resolve, request.reject)
      if (failure === 'portal') sendPage('text/html')
      else if ((failure ?? given) === 'text') sendPage('text/plain')
      else if (failure) request.reject(errorOf(failure))
      else request.resolve(request.result)
    })
  }

  private objection(request: Request): Failure | undefined {
    if (request.made) return
    if (this.isExpired && request.kind !== 'authenticate') return '401'
    if (this.running.has(request.idempotencyKey)) return 'overlap'
  }

  private linger(request: Request) {
    if (request.made || this.objection(request)) return
    this.running.add(request.idempotencyKey)
    this.sim.clock.after(LINGERING, () => {
      this.sim.log?.(`the work of #${request.id} is done`)
      this.running.delete(request.idempotencyKey)
      request.work()
    })
  }

  private abort(request: Request, reason: Error) {
    if (request.arrived) return
    const { ignoresSignal } = this.sim.setup
    this.sim.log?.(`#${request.id} is aborted: ${reason.message}`)
    request.isAborted = true
    if (reason.name === 'TimeoutError') request.onEnd?.('timeout')
    if (!ignoresSignal) request.reject(reason)
    // A write that the server had not got to is lost with its socket.
    if (!ignoresSignal || (request.kind === 'write' && !request.made)) this.close(request)
    request.tab.callBack('abort')
  }

  private close(request: Request) {
    if (!request.isAnswered) this.open.splice(this.open.indexOf(request), 1)
    request.isAnswered = true
  }

  private schedule(request: Request) {
    const { mode } = this
    if (mode === 'manual') return
    this.sim.clock.after(mode === 'fast' && request.isHeld?.() ? LONG_POLL : LATENCY, () => {
      if (mode === this.mode) this.answer(request, mode === 'down' ? 'network' : undefined)
    })
  }
}
