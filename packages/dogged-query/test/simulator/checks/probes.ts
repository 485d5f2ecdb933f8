import { type Failure, isOutage } from '../model/failures.js'
import { isInFlight, type Request } from '../model/server.js'
import type { Tab } from '../tab.js'

/** Counts a connection's probes from the server's side, with no word from the library on which they are. */
export class ProbeCheck {
  /** Requests of this outage that can only be probes. */
  probes: Request[] = []
  /** The runs and writes that sent the requests of this outage. */
  senders = new Map<object, Request>()
  mayHaveRecovered = false
  status = 'online'

  constructor(readonly tab: Tab) {}

  observe() {
    const { status } = this.tab.state().api
    if (status !== this.status) this.tab.sim.log?.(`${this.tab.name}'s connection is ${status}`)
    this.mayHaveRecovered ||= status === 'online'
    this.status = status
  }

  /** A heartbeat has no sender. While the status is `retrying`, only a sender's second request is a probe. */
  sent(request: Request, sender?: { lastFailure?: Failure }) {
    const isRepeat = this.senders.has(sender) && isOutage(sender.lastFailure)
    const isOffline = this.status === 'offline' || this.status === 'stopped'
    if (!sender || isRepeat || isOffline) this.probes.push(request)
    if (sender) this.senders.set(sender, request)
  }

  answered(failure?: Failure) {
    if (!isOutage(failure)) this.mayHaveRecovered = true
  }

  checkAtRest() {
    const { sim } = this.tab
    const { connection, concurrency } = sim.setup
    if (connection === 'none') return
    if (this.mayHaveRecovered || this.status === 'online') {
      this.probes = []
      this.senders.clear()
    }
    this.mayHaveRecovered = false
    this.probes = this.probes.filter(isInFlight)
    if (this.probes.length > 1) {
      sim.violate('probe', `${this.probes.map(({ id }) => `#${id}`).join(' and ')} are probes at once`)
    }
    if (!concurrency) return
    const counted = sim.server
      .inFlight(this.tab)
      .filter(({ kind, isHeld }) => kind === 'write' || (kind === 'read' && !isHeld))
    if (counted.length > concurrency) {
      sim.violate('probe', `${counted.length} requests are in flight, with concurrency: ${concurrency}`)
    }
  }
}
