import { render } from '../model/renderer.js'
import { TARGETS } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'
import { QUERY_STEPS } from './queries.js'
import { SOURCE_STEPS } from './sources.js'

const MOST_TABS = 3

/** Opens a page that reads what `like` does. A person takes more than a millisecond over that. */
async function openLike(like: Tab, seat: number, isServed?: boolean) {
  const { sim } = like
  await sim.wait(1)
  const tab = sim.open(seat)
  if (isServed) {
    tab.handOvers.push(render(tab, sim.setup.queries))
    SOURCE_STEPS.hydrate(tab, 0, 'whole')
  }
  for (const target of TARGETS) if (like.readers.get(target).length) QUERY_STEPS.watch(tab, target)
}

export async function thaw(tab: Tab) {
  if (!tab.page.isFrozen) return
  tab.sim.log?.(`${tab.name} thaws`)
  tab.page.isFrozen = false
  await tab.sim.enter(tab, () => tab.page.document.fire('resume'))
}

async function turnToFirst(sim: Simulation) {
  await sim.wait(1)
  await thaw(sim.tabs[0])
}

/** What the browser and its user do. Without Web Locks, tabs promise each other nothing, so there is only one. */
export const BROWSER_STEPS = {
  toggleHidden: ({ page }: Tab) => page.setVisible(page.document.visibilityState === 'hidden'),
  online({ sim }: Tab) {
    for (const { page } of sim.tabs) page.run(() => page.window.fire('online'))
  },
  toggleStorageFull({ sim: { disk, logouts } }: Tab) {
    disk.isFull = !disk.isFull && logouts.isSettled()
  },
  async reload(tab: Tab, how: 'crash' | 'leave' | 'served') {
    const { sim, page } = tab
    if (how !== 'crash') {
      page.setVisible(false)
      page.window.fire('pagehide')
      await new Promise(setImmediate)
    }
    await sim.close(tab)
    await openLike(tab, tab.seat, how === 'served')
  },
  openTab: (tab: Tab) =>
    tab.sim.setup.webLocks && tab.sim.tabs.length < MOST_TABS && openLike(tab, tab.sim.opened),
  async switchTab({ sim }: Tab) {
    sim.tabs.push(sim.tabs.shift())
    await turnToFirst(sim)
  },
  async closeTab(tab: Tab) {
    if (tab.sim.tabs.length < 2) return
    await tab.sim.close(tab)
    await turnToFirst(tab.sim)
  },
  /** A frozen tab runs no task until it is turned to. */
  async freezeOther({ sim }: Tab) {
    const other = sim.awakeTabs()[1]
    if (!other) return
    sim.log?.(`${other.name} freezes`)
    sim.sending.interrupted(other)
    other.left = sim.clock.moment()
    sim.browser.current = other.page
    other.page.document.fire('freeze')
    await new Promise(setImmediate)
    // The app's callbacks may have made more calls meanwhile.
    other.left = sim.clock.moment()
    other.page.isFrozen = other.page.hasBeenFrozen = true
  },
}
