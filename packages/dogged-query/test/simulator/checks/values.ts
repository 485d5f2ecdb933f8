import { basisOf, keyOf, partsOf, type Target, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** Looks at every value that a store shows. Each says which request it answers, and for which key. */
export class ValueCheck {
  /** As `target#origin`. */
  private seen = new Set<string>()
  /** The replies that may never show, with the reason. */
  private forbidden = new Map<string, string>()
  private printed = new Map<string, string>()

  constructor(readonly sim: Simulation) {}

  noteSeen(target: Target, origin?: number) {
    this.seen.add(`${target}#${origin}`)
  }

  forbidUnseen(tab: Tab, target: Target, origin: number, cause: string) {
    const reply = `${target}#${origin}`
    // A shared poll's reply is passed on as it arrives, and may come back from another tab.
    const isPassedOn = this.sim.setup.shares && target === 'ticker' && tab.sim.server.origins[origin].arrived
    if (!this.seen.has(reply) && !isPassedOn) this.forbidden.set(reply, cause)
  }

  observe(tab: Tab, target: Target, query) {
    const { sim } = this
    const key = keyOf(tab.state(), target)
    const parts = partsOf(query.value)
    if (sim.log) this.print(`${tab.name} shows ${target}`, query)
    for (const [index, part] of parts.entries()) {
      const reply = `${target}#${part.origin}`
      sim.batches.observe(tab, target, part)
      if (part.target !== target || part.key !== key) {
        sim.violate('keys', `${target}/${key} shows the value of ${part.target}/${part.key}`)
      }
      sim.logouts.checkShown(tab, part)
      if (this.forbidden.has(reply)) {
        sim.violate(
          'outdated',
          `${target} shows the reply to #${part.origin} after ${this.forbidden.get(reply)}`,
        )
      }
      if (index && part.cursor !== parts[index - 1].cursor + 1) {
        sim.violate('keys', `feed shows the pages ${parts.map(({ cursor }) => cursor)}`)
      }
      this.seen.add(reply)
    }
  }

  /** `digest` depends on `owner` both directly and through `summary`, and must never get two versions of it. */
  checkDiamond(tab: Tab, [owner, summary]: Value[]) {
    if (summary.basis === basisOf([owner]) || tab.cancelled.has('summary')) return
    if (tab.unhindered === tab.query('digest').__trigger) return
    // Nobody waits for a query that keeps going stale, or they would wait for ever.
    if (tab.runs.maySpare('summary') || tab.runs.maySpare('owner')) return
    this.sim.violate(
      'keys',
      `digest was asked for with owner ${basisOf([owner])} and a summary of ${summary.basis}`,
    )
  }

  private print(subject: string, { status, value, __trigger }) {
    const line = `${status}${__trigger && status === 'success' ? ', running' : ''} ${JSON.stringify(value) ?? ''}`
    if (line !== (this.printed.get(subject) ?? 'idle ')) this.sim.log(`${subject}: ${line}`)
    this.printed.set(subject, line)
  }
}
