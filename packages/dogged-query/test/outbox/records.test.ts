import { readFileSync } from 'node:fs'
import { disposeQueries, resetQueries } from 'dogged-query'
import fc from 'fast-check'
import { beforeEach, expect, it } from 'vitest'
import { advance, captureReports, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createServer, createStorage, openPage } from './kennel.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const fixture = JSON.parse(readFileSync(new URL('../fixtures/outbox-v1.json', import.meta.url), 'utf8'))
const [firstKey] = Object.keys(fixture)
const firstRecord = JSON.parse(fixture[firstKey])

it('sends the records of format version 1', async () => {
  const [server, storage] = [createServer(), createStorage(fixture)]
  openPage(server, storage)
  await advance(1000)
  expect(server.names()).toEqual(['Bo', 'CY', { name: 'Di', age: 3 }])
  expect(server.received[0].idempotencyKey).toBe(firstRecord.idempotencyKey)
  expect(storage.size()).toBe(0)
})

/** Opens the fixture with `text` in place of its first record, and checks that nothing else suffers. */
async function expectKeptAndReported(text, reports) {
  reports.length = 0
  const [server, storage] = [createServer(), createStorage({ ...fixture, [firstKey]: text })]
  const { store, add } = openPage(server, storage)
  await advance(1000)
  await add('Eve')
  await advance(1000)
  disposeQueries(store)
  expect(server.names()).toEqual(['CY', { name: 'Di', age: 3 }, 'Eve'])
  expect([...storage.texts]).toEqual([[firstKey, text]])
  expect(reports).toEqual([expect.stringContaining(firstKey)])
}

const changed = (fields) => JSON.stringify({ ...firstRecord, ...fields })

it.each([
  ['is empty', ''],
  ['is null', 'null'],
  ['is not text', { version: 1 }],
  ['comes from a later version', changed({ version: 2 })],
  ['has no idempotency key', changed({ idempotencyKey: undefined })],
  ['names an effect that no longer exists', changed({ effect: 'adopt' })],
  ['names a field that is not an effect', changed({ effect: 'dogs' })],
  ['names something that every object has', changed({ effect: 'constructor' })],
])('keeps and reports a record that %s, and sends the rest', async (_name, text) => {
  await expectKeptAndReported(text, captureReports())
})

it('keeps and reports any record that is cut short or of the wrong shape', async () => {
  const reports = captureReports()
  const whole = fixture[firstKey]
  const notText = fc.jsonValue().filter((value) => typeof value !== 'string')
  const damaged = fc.oneof(
    fc.nat(whole.length - 1).map((length) => whole.slice(0, length)),
    fc.json(),
    fc.string({ unit: 'binary' }),
    fc
      .jsonValue()
      .filter((version) => version !== 1)
      .map((version) => changed({ version })),
    notText.map((effect) => changed({ effect })),
    notText.map((idempotencyKey) => changed({ idempotencyKey })),
  )
  await fc.assert(
    fc.asyncProperty(damaged, (text) => expectKeptAndReported(text, reports)),
    { seed: 1, numRuns: 150 },
  )
})

it('brings any JSON input through a reload unchanged', async () => {
  await fc.assert(
    fc.asyncProperty(fc.json(), async (text) => {
      const input = JSON.parse(JSON.stringify(JSON.parse(text)))
      const [server, storage] = [createServer({ down: true }), createStorage()]
      const before = openPage(server, storage)
      await before.add(input)
      disposeQueries(before.store)
      await advance(100)
      server.down = false
      const after = openPage(server, storage)
      await advance(1000)
      disposeQueries(after.store)
      expect(server.names()).toEqual([input])
    }),
    { seed: 2, numRuns: 50 },
  )
})

it.each(['ken', 'kennel2', 'kennel/old', 'kennel:old'])(
  'keeps apart from an outbox called %s in the same storage',
  async (name) => {
    const reports = captureReports()
    const storage = createStorage()
    const servers = [createServer({ down: true }), createServer({ down: true })]
    const open = () => [openPage(servers[0], storage), openPage(servers[1], storage, { name })]
    const before = open()
    await before[0].add('Bo')
    await before[1].add('Cy')
    for (const page of before) disposeQueries(page.store)
    const after = open()
    await advance(100)
    expect(after.map(({ store }) => store.now.add.pending)).toEqual([['Bo'], ['Cy']])
    resetQueries(after[0].store)
    await advance(100)
    expect(storage.inputs()).toEqual(['Cy'])
    expect(reports).toEqual([])
  },
)
