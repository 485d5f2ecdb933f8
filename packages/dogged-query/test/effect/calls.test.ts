import { effect } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { failing, manual, recorded, scripted, statusError } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

function effectOf(send, options?, defaults?) {
  const store = storeOf(() => ({ user: 'ann', save: effect(send, options) }), defaults)
  return () => store.getState().save
}

test('a call is pending until it succeeds with its result', async () => {
  const send = manual()
  const save = effectOf(send)
  expect(save()).toMatchObject({ status: 'idle', pending: [], isPending: false })
  const call = save().trigger('Rex')
  expect(save()).toMatchObject({ status: 'loading', pending: ['Rex'], isPending: true })
  await flush()
  send.last.resolve('saved')
  expect(await call).toBe('saved')
  expect(save()).toMatchObject({ status: 'success', value: 'saved', pending: [], isPending: false })
})

test('the function gets the input, the state, a signal, the attempt and a key', async () => {
  const send = scripted('saved')
  await effectOf(send)().trigger('Rex')
  expect(send.last.args).toMatchObject([
    'Rex',
    {
      state: { user: 'ann' },
      signal: expect.any(AbortSignal),
      attempt: 0,
      idempotencyKey: expect.any(String),
    },
  ])
})

test('a failed write is not retried, whatever the store-wide defaults say', async () => {
  const error = new Error('down')
  const send = failing(error)
  const save = effectOf(send, {}, { retry: 3 })
  const call = track(save().trigger())
  await advance(60_000)
  expect(send.calls).toHaveLength(1)
  expect(call.error).toBe(error)
  expect(save()).toMatchObject({ status: 'error', error, isPending: false })
})

test('a write does not time out, whatever the store-wide defaults say', async () => {
  const save = effectOf(manual(), {}, { timeout: 100 })
  save().trigger()
  await advance(3_600_000)
  expect(save().isPending).toBe(true)
})

test('a write with a timeout is aborted with a TimeoutError', async () => {
  const send = manual()
  const call = track(effectOf(send, { timeout: 100 })().trigger())
  await advance(100)
  expect([call.error?.name, send.last.context.signal.aborted]).toEqual(['TimeoutError', true])
})

test('a function that throws synchronously rejects the call', async () => {
  const save = effectOf(() => {
    throw null
  })
  await expect(save().trigger()).rejects.toBeInstanceOf(Error)
  expect(save().error).toBeInstanceOf(Error)
})

test('a write with retry follows the schedule of a query, under one idempotency key per call', async () => {
  const send = failing()
  const save = effectOf(send, { retry: 3 })
  save().trigger()
  await advance(500)
  expect(save().status).toBe('retrying')
  await advance(9500)
  save().trigger()
  await flush()
  expect(send.times).toEqual([0, 0, 1000, 3000, 10_000, 10_000])
  const keys = send.calls.map((call) => call.context.idempotencyKey)
  expect(keys).toEqual([...Array(4).fill(keys[0]), keys[4], keys[4]])
  expect(keys[4]).not.toBe(keys[0])
})

test('a write with retry does not retry a 422', async () => {
  const send = failing(statusError(422))
  effectOf(send, { retry: 3 })().trigger()
  await advance(60_000)
  expect(send.calls).toHaveLength(1)
})

test('two stores do not hand out the same idempotency key', async () => {
  const send = scripted('saved')
  await Promise.all([effectOf(send)().trigger(), effectOf(send)().trigger()])
  expect(new Set(send.calls.map((call) => call.context.idempotencyKey)).size).toBe(2)
})

test('overlapping calls are all sent, and each promise gets its own result', async () => {
  const send = manual()
  const save = effectOf(send)
  const calls = ['Rex', 'Fido', 'Rex'].map((name) => save().trigger(name))
  await flush()
  send.calls[2].resolve(3)
  await flush()
  expect(save().pending).toEqual(['Rex', 'Fido'])
  send.calls[0].resolve(1)
  send.calls[1].resolve(2)
  expect(await Promise.all(calls)).toEqual([1, 2, 3])
  expect(send.calls.some((call) => call.context.signal.aborted)).toBe(false)
})

test('the fields are those of the latest call, not of the last to settle', async () => {
  const send = manual()
  const save = effectOf(send)
  save().trigger('early')
  save().trigger('late')
  await flush()
  send.calls[1].resolve('late saved')
  await flush()
  expect(save()).toMatchObject({ status: 'success', isPending: true })
  send.calls[0].reject(new Error('early failed'))
  await flush()
  expect([save().status, save().value, save().error]).toEqual(['success', 'late saved', undefined])
})

test('a new call clears the error of the one before', async () => {
  const save = effectOf(failing())
  save().trigger()
  await flush()
  save().trigger()
  expect([save().status, save().error]).toEqual(['loading', undefined])
})

test('reset clears the fields', async () => {
  const save = effectOf(scripted('saved'))
  await save().trigger()
  save().reset()
  expect([save().status, save().value]).toEqual(['idle', undefined])
})

test('serial calls run one at a time, in order, past a failure', async () => {
  const send = recorded(async (ms) => {
    await sleep(ms)
    if (ms === 200) throw new Error('refused')
  })
  const save = effectOf(send, { serial: true })
  const calls = [300, 200, 100].map((ms) => track(save().trigger(ms)))
  await flush()
  expect(save().pending).toEqual([300, 200, 100])
  await advance(600)
  expect(send.calls.map((call) => [call.args[0], call.at])).toEqual([
    [300, 0],
    [200, 300],
    [100, 500],
  ])
  expect(calls.map((call) => call.state)).toEqual(['resolved', 'rejected', 'resolved'])
})

test('a serial call waits for the retries of the one before it', async () => {
  const send = scripted(new Error('a'), new Error('b'), 'saved')
  const save = effectOf(send, { serial: true, retry: 2 })
  save().trigger('first')
  save().trigger('second')
  await advance(1000)
  expect(send.calls.map((call) => call.args[0])).toEqual(['first', 'first', 'first', 'second'])
})

test('time in the serial queue does not count towards the timeout', async () => {
  const save = effectOf(() => sleep(80), { serial: true, timeout: 100 })
  const calls = [1, 2, 3].map(() => track(save().trigger()))
  await advance(240)
  expect(calls.map((call) => call.state)).toEqual(['resolved', 'resolved', 'resolved'])
})
