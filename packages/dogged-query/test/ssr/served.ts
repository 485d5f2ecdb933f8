import { dehydrate, disposeQueries } from 'dogged-query'
import { vi } from 'vitest'
import { makeStore } from '../connection/harness.js'

export const MINUTE = 60_000

/** What a server whose clock is `lead` ms ahead hands over, once it has loaded what `pick` gives. */
export async function served(creator, pick, lead = 0) {
  vi.setSystemTime(Date.now() + lead)
  const server = makeStore(creator)
  await pick(server.now).load()
  const data = JSON.parse(JSON.stringify(dehydrate(server)))
  disposeQueries(server)
  vi.setSystemTime(Date.now() - lead)
  return data
}
