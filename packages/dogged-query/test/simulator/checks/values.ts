import { basisOf, keyOf, partsOf, type Target, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** Looks at every value that a store shows. Each says which request it answers, and for which key. */
export class ValueCheck {
  /** The replies that may never show, as `target#origin`, with the reason. */
  private forbidden = new Map<string, string>()
  private printed = new Map<string, string>()

  constructor(readonly sim: Simulation) {}

  forbid(target: Target, origin: number, cause: string) {
    this.forbidden.set(`${target}#${origin}`, cause)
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
      // The second store has no owner, and keeps users apart by its key.
      if (target !== 'badge') sim.owners.checkShown(tab, target, part.origin)
      sim.logouts.checkShown(tab, target, part.origin)
      if (this.forbidden.has(reply)) {
        sim.violate(
          'outdated',
          `${target} shows the reply to #${part.origin} after ${this.forbidden.get(reply)}`,
        )
      }
      if (index && part.cursor !== parts[index - 1].cursor + 1) {
        sim.violate('keys', `feed shows the pages ${parts.map(({ cursor }) => cursor)}`)
      }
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
