import { disposeQueries, effect, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { expect, test } from 'vitest'
import { advance, byHand, history, makeStore, sleep, withFakeClock } from '../connection/harness.js'
import { createServer, createStorage, openPage } from '../outbox/kennel.js'
import { installBrowser } from '../support/browser'

withFakeClock()

const never = () => new Promise(() => {})

function openTab(storage) {
  const write = byHand()
  const outbox = createOutbox({ name: 'kennel', storage, owner: () => 'everyone' })
  return { write, store: makeStore(() => ({ add: effect(write, { outbox }) })) }
}

test('a serial call made from inside the one before it is sent after that one', async () => {
  const write = byHand()
  const store = makeStore(() => ({
    add: effect(
      (name, context) => {
        if (name === 'Rex') store.now.add.trigger('Bo')
        return write(name, context)
      },
      { serial: true },
    ),
  }))
  store.now.add.trigger('Rex')
  await advance()
  expect(write.inputs()).toEqual(['Rex'])
  await write.last().resolve()
  expect(write.inputs()).toEqual(['Rex', 'Bo'])
})

test('after a reload, a reply that comes before the outbox has been read does not show a write twice', async () => {
  const [server, storage] = [createServer(), createStorage()]
  server.repliesToLose = 1
  const before = openPage(server, storage)
  await before.add('Bo')
  await advance(100)
  disposeQueries(before.store)
  expect([server.dogs, storage.inputs()]).toEqual([['Rex', 'Bo'], ['Bo']])

  const { store } = openPage(server, { ...storage, entries: () => sleep(100).then(storage.entries) })
  const shown = history(store, (state) => state.dogs.value)
  store.now.dogs.trigger()
  await advance(1000)
  expect(shown).toEqual([['Rex'], ['Rex', 'Bo']])
})

test('a write is not sent again when its tab closes between telling of the outcome and removing the record', async () => {
  const { locks } = installBrowser()
  const storage = createStorage()
  const [sender, other] = [openTab({ ...storage, del: never }), openTab(storage)]
  sender.store.now.add.trigger('Rex')
  await advance(10)
  await sender.write.last().resolve('saved')
  await advance(10)
  disposeQueries(sender.store)
  locks.releaseAll()
  await advance(2000)
  expect(other.store.now.add).toMatchObject({ status: 'success', pending: [] })
  expect([other.write.inputs(), storage.inputs()]).toEqual([[], []])
})

test('a write whose tab closed before announcing it still goes before those made after the reload', async () => {
  installBrowser()
  const storage = createStorage()
  const sender = openTab(storage)
  sender.store.now.add.trigger('Rex')
  await advance(10)
  const closing = openTab({ ...storage, set: (key, text) => storage.set(key, text).then(never) })
  closing.store.now.add.trigger('Bo')
  await advance(10)
  disposeQueries(closing.store)
  openTab(storage).store.now.add.trigger('Cy')
  await advance(10)
  await sender.write.last().resolve()
  await sender.write.last().resolve()
  expect(sender.write.inputs()).toEqual(['Rex', 'Bo', 'Cy'])
})

test('a tab does not take up the writes that a logout in another has yet to delete', async () => {
  installBrowser()
  const storage = createStorage()
  const leaving = openTab({ ...storage, del: (key) => sleep(100).then(() => storage.del(key)) })
  leaving.store.now.add.trigger('Rex')
  leaving.store.now.add.trigger('Bo')
  await advance(10)
  const other = openTab(storage)
  await advance(10)
  // Removing Rex's record keeps the lock until the other tab has heard of the logout.
  await leaving.write.last().resolve()
  resetQueries(leaving.store)
  await advance(2000)
  expect([other.write.inputs(), storage.inputs()]).toEqual([[], []])
})

test("a write that reaches the storage just after another tab's logout is removed again", async () => {
  installBrowser()
  const storage = createStorage()
  const leaving = openTab(storage)
  const other = openTab({ ...storage, set: (key, text) => sleep(100).then(() => storage.set(key, text)) })
  other.store.now.add.trigger('Rex')
  await advance(10)
  resetQueries(leaving.store)
  await advance(200)
  expect(storage.inputs()).toEqual([])
})

test("another tab's write does not show twice when a reply that holds it comes while the storage is busy", async () => {
  installBrowser()
  const [server, storage] = [createServer(), createStorage()]
  const sender = openPage(server, storage)
  const { store } = openPage(server, { ...storage, del: (key) => sleep(500).then(() => storage.del(key)) })
  await sender.add('Bo')
  await advance(100)
  const shown = history(store, (state) => state.dogs.value)
  await sender.add('Cy')
  await advance(100)
  store.now.dogs.trigger()
  await advance(3000)
  expect(shown).toEqual([
    ['Rex', 'Bo'],
    ['Rex', 'Bo', 'Cy'],
  ])
})
