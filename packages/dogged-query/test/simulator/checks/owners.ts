import { NOBODY, originsIn } from '../model/resources.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** Nothing of one owner is shown to, saved for or sent as another. A page's first owner inherits what was nobody's. */
export class OwnerCheck {
  constructor(readonly sim: Simulation) {}

  checkShown(tab: Tab, what: string, id?: number) {
    const { owner = NOBODY } = this.sim.server.origins[id] ?? {}
    if (owner !== NOBODY && tab.firstOwner && owner !== tab.owner())
      this.sim.violate('owner', `${tab.name}'s ${what} shows #${id}, of ${owner}, to ${tab.owner()}`)
  }

  checkChange(tab: Tab, write: Write) {
    if (write.owner !== NOBODY && write.owner !== tab.owner())
      this.sim.violate('owner', `${tab.name} shows write ${write.id}, of ${write.owner}, to ${tab.owner()}`)
  }

  checkSaved(savedFor: string, text: string) {
    for (const id of originsIn(text)) {
      const { owner } = this.sim.server.origins[id]
      if (owner !== NOBODY && owner !== savedFor)
        this.sim.violate('owner', `#${id}, of ${owner}, was saved for ${savedFor}`)
    }
  }

  checkSent(tab: Tab, write: Write) {
    const sender = tab.owner()
    if (write.owner !== sender && this.ownerOf(write) !== sender)
      this.sim.violate('owner', `write ${write.id}, of ${write.owner}, was sent as ${sender}`)
  }

  /** Whose the write is by now. A page may close before it has told the storage who has inherited it. */
  ownerOf({ owner, maker, made, storedFor }: Write): string {
    if (maker.page.isClosed && storedFor === null) return NOBODY
    return owner === NOBODY && made.order < maker.firstOwner?.since.order ? maker.firstOwner.id : owner
  }
}
