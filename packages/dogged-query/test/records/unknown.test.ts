// A record may change while nothing in the store holds it.
import { dehydrate, effect, field, hydrate } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance } from '../support/clock'
import { storeOf } from '../support/store'
import { createSite, settle, withTabs } from '../sync/site'
import { openKennel, renamed, rex } from './kennel'

withTabs()

function openSite() {
  const site = createSite()
  const drop = effect(
    site.endpoint('drop', () => void site.server.dogs.shift()),
    { optimistic: (_, { remove }) => remove(site.dogs.at(1)) },
  )
  return { ...site, drop: field('drop', drop) }
}

test('a push during the first load goes over the reply', async () => {
  const { request, dog, shown } = openKennel()
  const answer = await request('list')
  dog(1).update(renamed('Bo'))
  await answer([rex()])
  expect(shown('list')[0].name).toBe('Bo')
})

test('a push does not go over the reply to a later request', async () => {
  const { request, load, dog, shown } = openKennel()
  await request('endless')
  dog(1).update(renamed('Bo'))
  await load('list', [rex()])
  expect(shown('list')).toEqual([rex()])
})

test.each(['like', 'queueLike', 'drop'])('%s reaches a synced tab that holds the record', async (name) => {
  const site = openSite()
  const [writer, reader] = await site.openTabs(2)
  reader.get(site.search).watch()
  await settle()
  writer.get(site[name]).trigger()
  await settle()
  expect(reader.get(site.search).value).toEqual(site.server.dogs)
  writer.get(site.search).watch()
  await settle()
  expect(writer.get(site.search).value).toEqual(site.server.dogs)
})

test.each(['like', 'drop'])('%s is not undone by a hand-over that waits for its field', async (name) => {
  const site = openSite()
  const [server, tab] = [storeOf(() => ({})), storeOf(() => ({}))]
  site.search(server.getState()).load()
  await advance(100)
  hydrate(tab, dehydrate(server))
  await advance(100)
  site[name](tab.getState()).trigger()
  await settle()
  site.search(tab.getState()).watch()
  await settle()
  expect(site.search(tab.getState()).value).toEqual(site.server.dogs)
})
