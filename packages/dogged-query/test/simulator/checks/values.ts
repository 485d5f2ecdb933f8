import { basisOf, keyOf, partsOf, type Target, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** Looks at every value that a store shows or saves. Each says which request it answers, and for which key. */
export class ValueCheck {
  seen = new Set<number | undefined>()
  /** Requests whose replies may never show, with the reason. */
  forbidden = new Map<number, string>()
  printed = new Map<string, string>()

  constructor(readonly sim: Simulation) {}

  forbidUnseen(request: number, cause: string) {
    if (!this.seen.has(request)) this.forbidden.set(request, cause)
  }

  observe(tab: Tab, target: Target, query) {
    const { sim } = this
    const key = keyOf(tab.store.getState(), target)
    const parts = partsOf(query.value)
    if (sim.log) this.print(`${tab.name} shows ${target}`, query)
    for (const [index, part] of parts.entries()) {
      if (part.target !== target || part.key !== key) {
        sim.violate('keys', `${target}/${key} shows the value of ${part.target}/${part.key}`)
      }
      if (this.forbidden.has(part.request)) {
        sim.violate(
          'outdated',
          `${target} shows the reply to #${part.request} after ${this.forbidden.get(part.request)}`,
        )
      }
      if (part.request <= tab.loggedOutAt) {
        sim.violate('outdated', `${target} shows the reply to #${part.request}, from before the logout`)
      }
      if (index && part.cursor !== parts[index - 1].cursor + 1) {
        sim.violate('keys', `feed shows the pages ${parts.map(({ cursor }) => cursor)}`)
      }
      this.seen.add(part.request)
    }
    if (parts.length) sim.writes.observe(tab, `${target}/${key}`, parts)
  }

  print(subject: string, { status, value, __trigger }) {
    const line = `${status}${__trigger && status === 'success' ? ', running' : ''} ${JSON.stringify(value) ?? ''}`
    if (line !== (this.printed.get(subject) ?? 'idle ')) this.sim.log(`${subject}: ${line}`)
    this.printed.set(subject, line)
  }

  /** `digest` depends on `owner` both directly and through `summary`, and must never get two versions of it. */
  checkDiamond(tab: Tab, [owner, summary]: Value[]) {
    if (summary.basis === basisOf([owner]) || tab.cancelled.has('summary')) return
    this.sim.violate(
      'keys',
      `digest was asked for with owner ${basisOf([owner])} and a summary of ${summary.basis}`,
    )
  }

  checkSaved(text: string) {
    if (/[[,]-\d/.test(text)) this.sim.violate('optimistic', `an optimistic change was saved: ${text}`)
  }
}
