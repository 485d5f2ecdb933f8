import { copiesIn, type Dog, isItem, type Target, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

const NESTED = ['state', 'tags', 'keeper'] as const

/** Every object that shows is one that the server or an updater made, and a summary never takes a detail's place. */
export class ShapeCheck {
  private texts = new Set<string>()
  private checked = new WeakSet<Dog>()

  constructor(readonly sim: Simulation) {}

  /** The server or an updater has made this copy. */
  made(copy: Partial<Dog>) {
    if (!this.sim.setup.shapes) return
    for (const field of NESTED) if (copy[field]) this.texts.add(JSON.stringify(copy[field]))
  }

  observe(tab: Tab, target: Target, value?: Value | Value[]) {
    if (!this.sim.setup.shapes) return
    const copies = copiesIn(value)
    for (const copy of copies) this.checkCopy(tab, target, copy)
    const [detail] = isItem(target) ? copies : []
    // The excerpt of another text cannot be told from a short text.
    const isCut = detail?.story === 'keeper 0' && !this.sim.database.moves[detail.id]
    if (detail && (isCut || !detail.keeper.address))
      this.sim.violate('shapes', `${tab.name}'s ${target} shows a summary: ${JSON.stringify(detail)}`)
  }

  checkCopy(tab: Tab, what: string, copy: Dog) {
    const { sim } = this
    sim.owners.checkShown(tab, what, copy.signature)
    sim.logouts.checkShown(tab, what, copy.signature)
    if (this.checked.has(copy)) return
    this.checked.add(copy)
    for (const field of NESTED) {
      const text = JSON.stringify(copy[field])
      if (text && !this.texts.has(text))
        sim.violate('shapes', `${tab.name}'s ${what} shows the ${field} ${text}, which nobody made`)
    }
  }
}
