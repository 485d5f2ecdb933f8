import { disposeQueries, markQueriesStale, resetQueries } from 'dogged-query'
import * as realHooks from 'dogged-query/react'
import { startTransition } from 'react'
import { complaints, lazyText, mount, pass } from '../react/scheduled/stage'
import { createBackend } from './backend'
import { aimOf, Page } from './page'

export type Guarantee = 'right key' | 'no loop' | 'all shows' | 'nothing left' | 'no complaint'

export interface Breach {
  guarantee: Guarantee
  detail: string
}

/** Longer than a suspended component can go unnoticed, than any reply or lazy code takes, and than the retries. */
const SETTLING_TIME = 40_000

/** The runs of one key that one step may lead to, each with its retries. */
const MOST_RUNS = 8
const MOST_RENDERS = 2000

const isHidden = (element: HTMLElement | null): boolean =>
  !!element && (element.style.display === 'none' || isHidden(element.parentElement))

/** Plays a scenario, and gives the first guarantee that is broken, if any is. */
export async function simulate(scenario, hooks = realHooks): Promise<Breach | undefined> {
  const backend = createBackend(scenario)
  const { server, store } = backend
  let breach: Breach | undefined
  let renders = 0
  let resetKey = 0
  let panels = {}

  function check(guarantee: Guarantee, isKept: unknown, detail: string) {
    if (!isKept) breach ??= { guarantee, detail }
  }

  function checkKey(aim, value: string | undefined) {
    const { path } = aimOf(backend, aim, store.getState())
    check('right key', !value || value.startsWith(`${path}#`), `${value} is shown for ${path}`)
  }

  function onRender(aims, results) {
    check('no loop', ++renders <= MOST_RENDERS, `${renders} renders`)
    for (const [index, { value, isPlaceholder }] of results.entries()) {
      if (!isPlaceholder) checkKey(aims[index], value)
    }
  }

  const app = { ...backend, hooks, onRender, mounted: [] }
  const view = await mount(null)
  const onScreen = (selector: string) =>
    [...view.container.querySelectorAll<HTMLElement>(selector)].filter((element) => !isHidden(element))

  function render(next = panels, inTransition = false) {
    panels = next
    const show = () =>
      view.render(<Page app={app} panels={panels} resetKey={resetKey} isStrict={scenario.isStrict} />)
    if (inTransition) startTransition(() => void show())
    else show()
  }

  const withNextIds = (panel) =>
    panel && { ...panel, widgets: panel.widgets.map((widget) => ({ ...widget, id: (widget.id % 3) + 1 })) }

  const actions = {
    show: ({ slot, panel, inTransition }) =>
      render(
        { ...panels, [slot]: { ...panel, Lazy: panel.lazyMs ? lazyText(panel.lazyMs, '') : null } },
        inTransition,
      ),
    changeProps: ({ slot, inTransition }) =>
      render({ ...panels, [slot]: withNextIds(panels[slot]) }, inTransition),
    remove: ({ slot, inTransition }) => render({ ...panels, [slot]: null }, inTransition),
    renderAgain: () => render(),
    setBreed: ({ breed }) => store.setState({ breed }),
    select: ({ id }) => store.setState({ selected: id }),
    toggleGate: () => store.setState(({ isOpen }) => ({ isOpen: !isOpen })),
    setServer: ({ status, latency }) => Object.assign(server, { status, latency }),
    markStale: () => markQueriesStale(store),
    logOut: () => resetQueries(store),
    write: () => backend.write(store.getState()).trigger(),
    click() {
      for (const button of onScreen('button')) button.click()
    },
    changeResetKey() {
      resetKey++
      render()
    },
    wait() {},
  }

  /** Does something, lets `ms` go by, and gives the requests of that time. */
  async function play(action: () => unknown, ms = 0) {
    server.requests.length = renders = 0
    action()
    await pass(ms, ms > 6000 ? 500 : 100)
    // A heartbeat, a poll and a refetchInterval each make a request every few seconds.
    const most = (MOST_RUNS + ms / 2000) * (1 + scenario.defaults.retry)
    for (const path of new Set(server.requests)) {
      const { length } = server.requests.filter((other) => other === path)
      check('no loop', length <= most, `${length} requests for ${path} in ${ms} ms`)
    }
    for (const output of onScreen('output:not([data-placeholder])')) {
      checkKey(JSON.parse(output.dataset.aim), output.textContent)
    }
    return [...server.requests]
  }

  /** With no step and no interval, only a poll may go on asking, whatever the server answers. */
  async function checkComesToRest() {
    await play(actions.wait, SETTLING_TIME)
    if (server.status === 503 || app.mounted.some(({ demands }) => demands.refetchInterval)) return
    await play(actions.wait, SETTLING_TIME)
    const requests = (await play(actions.wait, SETTLING_TIME)).filter((path) => !path.startsWith('news'))
    check('no loop', !requests.length, `it goes on asking for ${[...new Set(requests)]}`)
  }

  async function checkRecovers() {
    await play(() => {
      Object.assign(server, { status: 200, latency: 20 })
      store.setState({ isOpen: true })
    }, SETTLING_TIME)
    // One for a panel's boundary, and one for a widget's own inside it. Lazy code behind an error loads only then.
    for (let clicks = 0; clicks < 2; clicks++) await play(actions.click, 8000)
    check('all shows', !onScreen('button, progress').length, `it still shows ${view.container.innerHTML}`)
    server.version++
    await play(actions.markStale, 3000)
    const shown = onScreen('output').map((output) => output.textContent)
    const widgets = Object.values(panels).flatMap((panel) => panel?.widgets ?? [])
    const expected = widgets.reduce((count, { hook }) => count + (hook.endsWith('Queries') ? 2 : 1), 0)
    const isLatest = shown.length === expected && shown.every((text) => text.endsWith(`#${server.version}`))
    check('all shows', isLatest, `of ${expected} values, these show: ${shown}`)
  }

  async function checkLetsGo() {
    await play(() => render({}), SETTLING_TIME)
    const requests = await play(() => {
      markQueriesStale(store)
      store.setState({ isOpen: true })
    }, 10_000)
    check('nothing left', !requests.length, `it still asks for ${requests}`)
    const kept = scenario.defaults.gcTime > 1000 ? [] : backend.fields.dog(store.getState()).entries()
    check('nothing left', !kept.length, `it still has the dogs ${kept.map(([id]) => id)}`)
  }

  complaints.length = 0
  for (const step of scenario.steps) if (!breach) await play(() => actions[step.type](step), step.ms)
  if (scenario.isSeenThrough) {
    if (!breach) await checkComesToRest()
    if (!breach) await checkRecovers()
  }
  if (!breach) await checkLetsGo()
  check('no complaint', !complaints.length, complaints[0])
  await view.unmount()
  view.container.remove()
  disposeQueries(store)
  return breach
}
