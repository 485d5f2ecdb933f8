import { HttpError } from 'dogged-query'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import { FIRST_PAGE, type Target, type Value, type WriteInput } from './resources.js'

/** `lost` does the work and then loses the reply. A request that no step answers hangs. */
export const FAILURES = [
  'network',
  '500',
  'lost',
  '503',
  '503+wait',
  '429+wait',
  '404',
  '401',
  'portal',
  'null',
] as const

export type Failure = (typeof FAILURES)[number] | 'timeout'

export const isOutage = (failure?: Failure) => /^(network|lost|503|portal|timeout)/.test(failure)

const LATENCY = 20
const LONG_POLL = 25_000

export interface Request {
  id: number
  tab: Tab
  kind: 'read' | 'write' | 'heartbeat' | 'authenticate'
  label: string
  /** What the server does when it gets to the request. */
  work(): unknown
  /** A long poll that has no news yet. */
  isHeld?(): boolean
  onEnd?(failure?: Failure): void
  result?: [unknown]
  isAborted?: boolean
  isAnswered?: boolean
  resolve(value: unknown): void
  reject(error: unknown): void
}

function errorOf(failure: Failure): unknown {
  if (failure === 'null') return null
  if (failure === 'network' || failure === 'lost') return new TypeError('Failed to fetch')
  if (failure === 'portal') return Object.assign(new Error('Not JSON'), { name: 'UnexpectedReplyError' })
  const headers = new Map(failure.endsWith('wait') ? [['retry-after', '8']] : [])
  return new HttpError({ status: Number.parseInt(failure, 10), statusText: '', headers: headers as never })
}

/**
 * The truth, and the requests that wait for it. `manual` answers only when a step says so; `fast` and `down`
 * also answer or fail each request by themselves.
 */
export class Server {
  mode: 'manual' | 'fast' | 'down'
  /** Requests that have had no answer. Aborted reads stay, so that a late reply can be tried on them. */
  open: Request[] = []
  requests = 0
  versions: Partial<Record<Target, number>> = {}
  applied: WriteInput[] = []
  idempotencyKeys = new Set<string>()

  constructor(readonly sim: Simulation) {
    this.mode = sim.setup.server
  }

  read(target: Target, key: string, cursor?: number): Value {
    const resource = `${target}/${key}`
    const writes = (cursor ?? FIRST_PAGE) === FIRST_PAGE ? this.applied : []
    const items = writes.filter(({ resources }) => resources.includes(resource)).map(({ id }) => id)
    return {
      target,
      key,
      version: this.versions[target] ?? 0,
      items,
      ...(cursor !== undefined && { cursor }),
    }
  }

  write(input: WriteInput, idempotencyKey: string) {
    if (this.idempotencyKeys.has(idempotencyKey)) return
    this.idempotencyKeys.add(idempotencyKey)
    this.applied.push(input)
    this.sim.writes.applied(input.id)
  }

  change(target: Target) {
    this.versions[target] = (this.versions[target] ?? 0) + 1
    for (const request of this.open) if (request.isHeld) this.schedule(request)
  }

  /** Requests that the client still waits for. */
  inFlight = (tab?: Tab) => this.open.filter((request) => !request.isAborted && (!tab || request.tab === tab))

  accept(fields: Partial<Request>, signal?: AbortSignal): [Request, Promise<unknown>] {
    const request = { id: ++this.requests, ...fields } as Request
    const reply = new Promise((resolve, reject) => Object.assign(request, { resolve, reject }))
    this.sim.log?.(`${request.tab.name} sends #${request.id} ${request.label}`)
    if (request.tab.isClosed) this.sim.violate('cleanup', `${request.label} was sent after disposeQueries`)
    this.open.push(request)
    signal?.addEventListener('abort', () => this.abort(request, signal.reason))
    this.schedule(request)
    return [request, reply]
  }

  abort(request: Request, reason: Error) {
    if (request.isAnswered) return
    this.sim.log?.(`#${request.id} is aborted: ${reason.message}`)
    request.isAborted = true
    if (reason.name === 'TimeoutError') request.onEnd?.('timeout')
    if (!this.sim.setup.ignoresSignal) request.reject(reason)
    // A write that the server had not got to is lost with its socket.
    if (!this.sim.setup.ignoresSignal || (request.kind === 'write' && !request.result)) this.close(request)
    request.tab.callBack('abort')
  }

  close(request: Request) {
    request.isAnswered = true
    this.open.splice(this.open.indexOf(request), 1)
  }

  setMode(mode: Server['mode']) {
    this.mode = mode
    for (const request of this.open) this.schedule(request)
  }

  schedule(request: Request) {
    const { mode } = this
    if (mode === 'manual') return
    this.sim.clock.after(mode === 'fast' && request.isHeld?.() ? LONG_POLL : LATENCY, () => {
      if (mode === this.mode) this.answer(request, mode === 'down' ? 'network' : undefined)
    })
  }

  process(request: Request) {
    request.result ??= [request.work()]
  }

  answer(request: Request, failure?: Failure) {
    if (request.isAnswered) return
    this.close(request)
    if (!failure || failure === 'lost') this.process(request)
    this.sim.log?.(`#${request.id} gets ${failure ?? JSON.stringify(request.result[0]) ?? 'ok'}`)
    if (!request.isAborted) {
      request.onEnd?.(failure)
      request.tab.probes.answered(failure)
    }
    if (failure) request.reject(errorOf(failure))
    else request.resolve(request.result[0])
  }
}
