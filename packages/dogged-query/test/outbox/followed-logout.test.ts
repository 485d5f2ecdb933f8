import { resetQueries } from 'dogged-query'
import { syncTabs } from 'dogged-query/tabs'
import { expect, it } from 'vitest'
import { advance, networkError, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createShelter } from './shelter.js'

withFakeClock()

it("an onLogout that calls resetQueries, in a tab that hears late, keeps the next user's stored calls", async () => {
  const browser = installBrowser()
  const { server, storage, open } = createShelter()
  server.fault = networkError
  const [first, frozen] = [open(), open()]
  syncTabs(first.store, { name: 'app' })
  syncTabs(frozen.store, { name: 'app', onLogout: () => resetQueries(frozen.store) })
  const deliver = browser.holdMessages()
  await advance(100)
  resetQueries(first.store)
  await advance(60_000)
  await first.add('Bo')
  deliver()
  await advance(100)
  expect([storage.inputs(), first.now.add.pending]).toEqual([['Bo'], ['Bo']])
})
