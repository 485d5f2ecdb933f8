// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { connection, effect, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { useMutation } from 'dogged-query/react'
import { preset } from 'dogged-query/testing'
import { describe, expect, test, vi } from 'vitest'
import { track } from '../support/promises'
import { perform, tick, withReact } from '../support/react'
import { createStorage } from '../support/storage'
import { storeOf } from '../support/store'

withReact()

const error = Object.assign(new Error('Down'), { status: 503 })

function kennel() {
  const [write, onSettled, storage] = [vi.fn(), vi.fn(), createStorage()]
  const outbox = createOutbox({ name: 'kennel', storage })
  const store = storeOf(
    () => ({ api: connection(), add: effect(write, { outbox, retry: 3, timeout: 100, onSettled }) }),
    {
      connection: (state) => state.api,
      owner: () => 'ann',
    },
  )
  const renderAdd = () => renderHook(() => useMutation(store, (state) => state.add)).result
  return { store, write, onSettled, storage, renderAdd }
}

describe.each([
  [
    'a value',
    { value: 7 },
    { status: 'success', value: 7, isPending: false },
    { state: 'resolved', value: 7 },
  ],
  ['an error', { error }, { status: 'error', error, isPending: false }, { state: 'rejected', error }],
  ['loading', { status: 'loading' }, { status: 'loading', isPending: true }, { state: 'pending' }],
])('an effect that is pinned to %s', (_name, pinned, shown, outcome) => {
  test('shows it in its field and in a hook, from the first render and through a logout', async () => {
    const { store, renderAdd } = kennel()
    preset(store.getState().add, pinned)
    const hook = renderAdd()
    expect([store.getState().add, hook.current]).toMatchObject([shown, shown])
    await perform(() => resetQueries(store))
    expect([store.getState().add, hook.current]).toMatchObject([shown, shown])
  })

  test('ends a call that way, and neither sends nor stores it', async () => {
    const { store, write, onSettled, storage } = kennel()
    preset(store.getState().add, pinned)
    const call = track(store.getState().add.trigger('Rex'))
    await tick(60_000)
    expect(call).toEqual(outcome)
    expect(onSettled).toHaveBeenCalledTimes(outcome.state === 'pending' ? 0 : 1)
    expect([write.mock.calls, store.getState().api.status]).toEqual([[], 'online'])
    expect([...storage.texts.values()].join()).not.toContain('Rex')
  })
})

test('a second preset replaces the first, in a hook that is mounted too', async () => {
  const { store, renderAdd } = kennel()
  preset(store.getState().add, { error })
  const hook = renderAdd()
  await perform(() => preset(store.getState().add, { value: 7 }))
  expect(hook.current).toMatchObject({ status: 'success', value: 7, error: undefined })
})

test('a preset that is none of the three is refused', () => {
  expect(() => preset(kennel().store.getState().add, { status: 'paused' })).toThrow(
    'the preset of "add" must be',
  )
})
