import { disposeQueries, effect, queries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { createStorage } from '../outbox/kennel.js'
import { flush, withFakeClock } from '../support/clock.js'
import { captureConsole } from '../support/console.js'
import { manual, recorded } from '../support/fetchers.js'
import { cutShort, json, withOnePartChanged } from './damage.js'

withFakeClock()

const RUNS = { seed: 1, numRuns: 150 }
const SOUND = { version: 1, effect: 'add', input: { name: 'Rex' }, idempotencyKey: 'first' }

const open = (storage, write) =>
  createStore(
    queries(() => ({
      add: effect(write, { outbox: createOutbox({ name: 'kennel', storage, owner: () => 'ann' }) }),
    })),
  )

const sent = (write) => write.calls.map(({ args, context }) => [args[0], context.idempotencyKey])

/** The documented format, written out again. */
function readable(text: string) {
  try {
    const record = JSON.parse(text)
    return (
      record.version === 1 && record.effect === 'add' && typeof record.idempotencyKey === 'string' && record
    )
  } catch {
    return false
  }
}

test('calls with any inputs resume after a reload, in order and with their idempotency keys', async () => {
  const inputs = fc.array(fc.option(json, { nil: undefined }), { minLength: 1 })
  const property = fc.asyncProperty(inputs, async (list) => {
    const storage = createStorage()
    const [hanging, working] = [manual(), recorded(() => 'saved')]
    const before = open(storage, hanging)
    for (const input of list) before.getState().add.trigger(input)
    await flush()
    disposeQueries(before)
    const after = open(storage, working)
    await flush()
    disposeQueries(after)
    expect(sent(working).map(([input]) => input)).toEqual(list)
    expect(sent(working)[0]).toEqual(sent(hanging)[0])
    expect(new Set(sent(working).map(([, key]) => key)).size).toBe(list.length)
    expect(storage.texts.size).toBe(0)
  })
  await fc.assert(property, RUNS)
})

test('a damaged record is kept and reported once, and those around it are sent in order', async () => {
  const [warnings, errors] = [captureConsole('warn'), captureConsole('error')]
  const text = fc.oneof(
    fc.string().map((input) => JSON.stringify({ ...SOUND, input })),
    withOnePartChanged(SOUND).map((record) => JSON.stringify(record)),
    cutShort(JSON.stringify(SOUND)),
    fc.string({ unit: 'binary' }),
  )
  const property = fc.asyncProperty(fc.array(text), async (drawn) => {
    const texts = drawn.map((one, index) => one.replace('"first"', `"key ${index}"`))
    warnings.length = 0
    const records = texts.map((text, index) => [`kennel/${`${index + 1}`.padStart(16, '0')}-key`, text])
    const damaged = records.filter(([, text]) => !readable(text))
    const storage = createStorage(Object.fromEntries(records))
    const write = recorded(() => 'saved')
    const store = open(storage, write)
    await flush()
    disposeQueries(store)
    const sound = texts.map(readable).filter(Boolean)
    expect(sent(write)).toEqual(sound.map(({ input, idempotencyKey }) => [input, idempotencyKey]))
    expect([...storage.texts]).toEqual(damaged)
    expect(warnings.sort()).toEqual(damaged.map(([key]) => expect.stringContaining(key)))
    expect(errors).toEqual([])
  })
  await fc.assert(property, RUNS)
})
