// @vitest-environment happy-dom
import { afterEach, expect, test, vi } from 'vitest'
import { tick, withReact } from '../support/react'
import { createSite } from '../sync/site'
import { bars, change, showPanel } from './panel'

withReact()
afterEach(() => vi.unstubAllGlobals())

test('a run that another tab has answered is not drawn as dropped', async () => {
  const { openTabs, count, server } = createSite()
  const tabs = await openTabs(2, count)
  for (const tab of tabs) await showPanel(tab.store, 'timeline')
  await change(() => tabs[0].get(count).markStale())
  await tick(500)
  expect(server.requests).toEqual(['count'])
  expect(bars().toSorted()).toEqual(['count: replied in 20 ms, succeeded', 'count: succeeded'])
})
