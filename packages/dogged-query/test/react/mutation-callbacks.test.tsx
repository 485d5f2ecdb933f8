// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { effect, field, query, resetQueries } from 'dogged-query'
import { useMutation } from 'dogged-query/react'
import { StrictMode } from 'react'
import { expect, test } from 'vitest'
import { captureConsole } from '../support/console'
import { manual } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

/** Callbacks that write their calls into `log`, under the name of their owner. */
const logging = (log: string[], owner: string) => ({
  onSuccess: (result, input) => log.push(`${owner} success ${result} ${input}`),
  onError: (error, input) => log.push(`${owner} error ${error.message} ${input}`),
  onSettled: (result, error, input) => log.push(`${owner} settled ${result} ${error?.message} ${input}`),
})

function kennel(options?) {
  const [write, fetchDogs] = [manual(), manual()]
  const log: string[] = []
  const store = storeOf(() => ({
    dogs: query(fetchDogs, (s) => [s.adopt], { initialValue: [] }),
    adopt: effect(write, {
      optimistic: (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name]),
      ...options?.(log),
    }),
  }))
  const renderAdopt = (first = 'hook') =>
    renderHook((owner) => useMutation(store, (s) => s.adopt, logging(log, owner)), {
      initialProps: first,
      wrapper: StrictMode,
    })
  return { store, write, fetchDogs, log, renderAdopt }
}

test("a success runs the effect's callbacks, then the hook's, then the call's, once each", async () => {
  const { write, log, renderAdopt } = kennel((log) => logging(log, 'effect'))
  const { result } = renderAdopt()
  await perform(() => result.current.trigger('Rex', logging(log, 'call')))
  await perform(() => write.last.resolve(7))
  expect(log).toEqual(
    ['effect', 'hook', 'call'].flatMap((owner) => [
      `${owner} success 7 Rex`,
      `${owner} settled 7 undefined Rex`,
    ]),
  )
})

test("after unmounting, the hook's callbacks still run for every call, and the call's do not", async () => {
  const { write, log, renderAdopt } = kennel()
  const { result, unmount } = renderAdopt()
  for (const name of ['Rex', 'Bo']) await perform(() => result.current.trigger(name, logging(log, 'call')))
  unmount()
  await perform(() => write.calls[1].reject(new Error('full')))
  await perform(() => write.calls[0].resolve(7))
  expect(log).toEqual([
    'hook error full Bo',
    'hook settled undefined full Bo',
    'hook success 7 Rex',
    'hook settled 7 undefined Rex',
  ])
})

test("the latest render's callbacks run, and only for this hook's calls", async () => {
  const { store, write, log, renderAdopt } = kennel()
  const { result, rerender } = renderAdopt('first')
  renderAdopt('other')
  await perform(() => result.current.trigger('Rex'))
  await perform(() => store.getState().adopt.trigger('Bo'))
  rerender('second')
  await perform(() => write.calls.map((call) => call.resolve(7)))
  expect(log).toEqual(['second success 7 Rex', 'second settled 7 undefined Rex'])
})

test("when the selector moves to another effect, a call keeps its own effect's callbacks", async () => {
  const write = manual()
  const effects = { like: field('like', effect(write)), unlike: field('unlike', effect(manual())) }
  const store = storeOf(() => ({}))
  const log: string[] = []
  const { result, rerender } = renderHook(
    (name) => useMutation(store, () => effects[name], logging(log, name)),
    {
      initialProps: 'like',
    },
  )
  await perform(() => result.current.trigger('Rex'))
  rerender('unlike')
  await perform(() => write.last.resolve(7))
  expect([log[0], result.current.status]).toEqual(['like success 7 Rex', 'idle'])
})

test('a callback that throws is reported, and the rest still run', async () => {
  const errors = captureConsole('error')
  const { write, log, renderAdopt } = kennel()
  const { result } = renderAdopt()
  const onSuccess = () => {
    throw new Error('broken toast')
  }
  await perform(() => result.current.trigger('Rex', { ...logging(log, 'call'), onSuccess }))
  await perform(() => write.last.resolve(7))
  expect([log.at(-1), result.current.status]).toEqual(['call settled 7 undefined Rex', 'success'])
  expect(errors).toEqual([expect.stringContaining('broken toast')])
})

test('with awaitRefetch, the hook is pending and its callbacks wait until the list has loaded', async () => {
  const { store, write, fetchDogs, log, renderAdopt } = kennel(() => ({ awaitRefetch: true }))
  store.getState().dogs.watch()
  const { result } = renderAdopt()
  await perform(() => result.current.trigger('Rex'))
  await perform(() => write.last.resolve(7))
  expect([result.current.isPending, log]).toEqual([true, []])
  await perform(() => fetchDogs.last.resolve(['Rex']))
  expect([result.current.status, result.current.value, log.length]).toEqual(['success', 7, 2])
})

test("cancel aborts this hook's calls alone, undoes their changes, and is no error", async () => {
  const { store, write, log, renderAdopt } = kennel()
  const [mine, other] = [renderAdopt(), renderAdopt('other')]
  await perform(() => mine.result.current.trigger('Rex'))
  await perform(() => other.result.current.trigger('Bo'))
  await perform(mine.result.current.cancel)
  expect(write.calls.map((call) => call.context.signal.aborted)).toEqual([true, false])
  expect(mine.result.current).toMatchObject({ status: 'idle', error: undefined, pending: [] })
  expect([store.getState().dogs.value, other.result.current.pending, log]).toEqual([['Bo'], ['Bo'], []])
})

test('a logout runs none of the callbacks, and leaves the hook idle', async () => {
  const { store, write, log, renderAdopt } = kennel()
  const { result } = renderAdopt()
  await perform(() => result.current.trigger('Rex', logging(log, 'call')))
  await perform(() => resetQueries(store))
  await perform(() => write.last.resolve(7))
  expect([result.current.status, log]).toEqual(['idle', []])
})

test("progress, attempt and lastFailure follow this hook's call through a retry", async () => {
  const { write, renderAdopt } = kennel(() => ({ retry: 1, retryDelay: () => 1000 }))
  const [{ result }, other] = [renderAdopt(), renderAdopt()]
  const seen = () => [result.current.progress, result.current.attempt, result.current.lastFailure?.message]
  await perform(() => result.current.trigger('Rex'))
  await perform(() => write.last.context.reportProgress(0.5))
  expect([seen(), other.result.current.progress]).toEqual([[0.5, 0, undefined], undefined])
  await perform(() => write.last.reject(new Error('cut off')))
  await tick(1000)
  await perform(() => write.calls[0].context.reportProgress(0.9))
  expect(seen()).toEqual([undefined, 1, 'cut off'])
  await perform(() => write.last.context.reportProgress(1))
  await perform(() => write.last.resolve())
  expect([result.current.status, result.current.lastFailure]).toEqual(['success', undefined])
})

test('retryNow skips the wait before a retry', async () => {
  const { write, renderAdopt } = kennel(() => ({ retry: 1, retryDelay: () => 60_000 }))
  const { result } = renderAdopt()
  await perform(() => result.current.trigger('Rex'))
  await perform(() => write.last.reject(new Error('cut off')))
  await perform(result.current.retryNow)
  expect(write.times).toEqual([0, 0])
})

test('a callback that is not a function is refused', () => {
  const { store } = kennel()
  expect(() => renderHook(() => useMutation(store, (s) => s.adopt, { onSettled: 'toast' }))).toThrow(
    'onSettled must be a function, not toast',
  )
})

test("the hook passes a call's delay on, lists its own calls, and gives each promise's cancel and stored", async () => {
  const { store, write, log, renderAdopt } = kennel()
  const { result } = renderAdopt()
  const made = []
  await perform(() => {
    store.getState().adopt.trigger('Other', { delay: 5000 })
    for (const name of ['Rex', 'Bo'])
      made.push(result.current.trigger(name, { delay: 1000, ...logging(log, 'call') }))
  })
  expect(result.current.calls).toMatchObject([
    { input: 'Rex', status: 'delayed' },
    { input: 'Bo', status: 'delayed' },
  ])
  await perform(() => made[0].cancel())
  await tick(1000)
  expect([write.calls.map(({ args }) => args[0]), await made[1].stored]).toEqual([['Bo'], false])
  await perform(() => write.last.resolve(7))
  expect([result.current.calls, log.at(-1)]).toEqual([[], 'call settled 7 undefined Bo'])
})
