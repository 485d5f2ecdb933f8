import { TARGETS } from '../model/resources.js'
import type { Step } from '../scenario.js'
import type { Tab } from '../tab.js'
import { BROWSER_STEPS } from './browser.js'
import { QUERY_STEPS } from './queries.js'
import { SERVER_STEPS } from './server.js'
import { SOURCE_STEPS } from './sources.js'
import { WRITE_STEPS } from './writes.js'

/** What each step does. Every step is possible in every state, so any part of a sequence is a sequence too. */
const STEPS = {
  ...QUERY_STEPS,
  ...SOURCE_STEPS,
  ...WRITE_STEPS,
  ...SERVER_STEPS,
  ...BROWSER_STEPS,

  /** Two steps in one tick, so many microtasks apart. */
  async race(tab: Tab, first: Step, gap: number, second: Step) {
    perform(tab, first)
    for (let left = gap; left > 0; left--) await undefined
    perform(tab, second)
  },
  /** Takes the step from inside the next callback of this kind. */
  inside(tab: Tab, kind: string, step: Step) {
    tab.armed.set(kind, () => perform(tab, step))
  },
}

export function perform(tab: Tab, [name, ...details]: Step): unknown {
  const { setup, log } = tab.sim
  const [subject] = details as never[]
  if (!Object.hasOwn(STEPS, name)) throw new Error(`There is no step called "${name}"`)
  if (TARGETS.includes(subject) && !setup.queries.includes(subject)) return
  if (name !== 'race') log?.(`> ${tab.sim.opened > 1 ? `${tab.name}: ` : ''}${name} ${details.join(' ')}`)
  return STEPS[name](tab, ...details)
}
