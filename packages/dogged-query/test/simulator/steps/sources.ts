import { type DehydratedQueries, hydrate } from 'dogged-query'
import { startSaving } from '../app/stores.js'
import { fieldsAt } from '../model/database.js'
import { type HandOver, render } from '../model/renderer.js'
import { type Dog, fieldOf, isLive, keyOf, mapParts, resourceOf, type Target } from '../model/resources.js'
import type { Tab } from '../tab.js'

/** How long after the page a streamed value comes, in ms. */
const STREAMING = 300

/** Has each open tab run `hear`, the present one at once. */
function tellTabs({ sim }: Tab, hear: (tab: Tab) => void) {
  sim.server.wakeHeld()
  for (const tab of sim.tabs) {
    tab.page.run(() => {
      sim.server.noteNews()
      if (!tab.page.isClosed) hear(tab)
    })
  }
}

function asStreamed({ sim, page }: Tab, { data, origin, date }: HandOver): DehydratedQueries {
  const later = (entry: unknown) =>
    new Promise((resolve) => {
      const arrive = () => {
        sim.server.noteNews(origin)
        resolve(entry)
      }
      sim.clock.after(STREAMING, () => page.post(arrive))
    })
  const forms = Object.entries(data).map(([name, form]) => [
    name,
    {
      ...form,
      entries: [],
      pending: form.entries.map((entry) => ({ key: entry.key, since: date, promise: later(entry) })),
    },
  ])
  return Object.fromEntries(forms)
}

/** The ways for news to reach a store, other than its own requests. */
export const SOURCE_STEPS = {
  /** Someone else changes the data. A live value finds out by itself; for the rest, the server sends word. */
  change(tab: Tab, target: Target) {
    tab.sim.database.change(resourceOf(tab.state(), target))
    tellTabs(tab, (other) => isLive(target) || other.node(fieldOf(target)).markStale())
  },
  /** The same, but the word has the new version in it. A tab with nothing to apply that to marks the query stale. */
  push(tab: Tab, target: Target) {
    const { database, server } = tab.sim
    const key = keyOf(tab.state(), target)
    const version = database.change(`${target}/${key}`)
    tellTabs(tab, (other) => {
      const query = other.query(target)
      const isAsking = server.inFlight(other).some(({ label }) => label.startsWith(`${target}/`))
      if (keyOf(other.state(), target) !== key || !(query.value || isAsking)) return query.markStale()
      query.update((value) =>
        mapParts(value, (part) => ({ ...part, version: Math.max(part.version, version) })),
      )
    })
  },
  /** The dog ages, or with `move` gets a new keeper. Only a `push` says how. */
  changeDog(tab: Tab, id: number, how: 'push' | 'word' | 'move') {
    const { database, setup, shapes } = tab.sim
    if (setup.records === 'none') return
    ;(how === 'move' ? database.moves : database.ages)[id]++
    const age = database.ages[id]
    const fields = setup.shapes ? fieldsAt(age) : { age }
    shapes.made(fields)
    tellTabs(tab, (other) => {
      const record = other.node('dogs').at(id)
      if (how !== 'push' || !record.value) return other.hearWord(`word of dog ${id}`)
      record.update((dog: Dog) => (dog.age >= age ? dog : { ...dog, ...fields }))
    })
  },
  /** Hand-overs are told apart by their time, so no two are made in one millisecond. */
  async render(tab: Tab, what: Target | 'all') {
    if (tab.handOvers.length) await tab.sim.wait(1)
    tab.handOvers.unshift(render(tab, what === 'all' ? tab.sim.setup.queries : [what]))
  },
  /** Takes in one of the latest hand-overs, perhaps long after it was made and not for the first time. */
  hydrate(tab: Tab, index: number, how: 'whole' | 'streamed') {
    const handOver = tab.handOvers[index % tab.handOvers.length]
    if (!handOver) return
    tab.sim.server.noteNews(handOver.origin)
    hydrate(tab.stores.main, how === 'streamed' ? asStreamed(tab, handOver) : handOver.data)
  },
  /** Reads again what any tab has stored: the plain fields, and the saved queries. */
  rehydrate(tab: Tab) {
    const { stores } = tab
    if (!stores.saving) return
    stores.main.persist.rehydrate()
    stores.saving.stop()
    stores.saving = startSaving(tab, stores.main)
  },
}
