// @vitest-environment happy-dom
import { fireEvent, render, renderHook } from '@testing-library/react'
import { effect, query, resetQueries } from 'dogged-query'
import { useMutation } from 'dogged-query/react'
import { StrictMode } from 'react'
import { expect, test, vi } from 'vitest'
import { captureConsole } from '../support/console'
import { failing, manual } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

function kennel(send, options?) {
  const store = storeOf(() => ({ adopt: effect(send, options), dogs: query(manual()) }))
  const mount = () => renderHook(() => ({ ...useMutation(store, (s) => s.adopt) }), { wrapper: StrictMode })
  return { store, mount }
}

test('a hook shows only the calls made through it', async () => {
  const send = manual()
  const { store, mount } = kennel(send)
  const [rex, fido] = [mount().result, mount().result]
  await perform(() => rex.current.trigger('Rex'))
  await perform(() => store.getState().adopt.trigger('Bo'))
  expect(rex.current).toMatchObject({ status: 'loading', isPending: true, pending: ['Rex'] })
  expect(fido.current).toMatchObject({ status: 'idle', isPending: false, pending: [] })
  expect(store.getState().adopt.pending).toEqual(['Rex', 'Bo'])
  await perform(() => send.calls[0].resolve('adopted'))
  expect(rex.current).toMatchObject({ status: 'success', value: 'adopted', isPending: false })
  expect(fido.current.status).toBe('idle')
})

test("another row's call does not render this row", async () => {
  const { store } = kennel(manual())
  let renders = 0
  renderHook(() => {
    renders++
    return useMutation(store, (s) => s.adopt).isPending
  })
  await perform(() => store.getState().adopt.trigger('Bo'))
  expect(renders).toBe(1)
})

test('a hook shows its latest call, not the last to settle', async () => {
  const send = manual()
  const { result } = kennel(send).mount()
  await perform(() => ['early', 'late'].map((name) => result.current.trigger(name)))
  await perform(() => send.calls[1].resolve('late adopted'))
  await perform(() => send.calls[0].reject(new Error('early failed')))
  expect(result.current).toMatchObject({ status: 'success', value: 'late adopted', isPending: false })
})

test('a hook shows that its call is being retried', async () => {
  const { result } = kennel(failing(), { retry: 3 }).mount()
  await perform(() => result.current.trigger('Rex'))
  expect(result.current.status).toBe('retrying')
})

test("a call's own callbacks run once, after the effect's", async () => {
  const send = manual()
  const steps = []
  const callbacks = (owner) => ({
    onSuccess: (result) => steps.push(`${owner} ${result}`),
    onError: (error) => steps.push(`${owner} ${error.message}`),
  })
  const { result } = kennel(send, callbacks('effect')).mount()
  await perform(() => result.current.trigger('Rex', callbacks('call')))
  await perform(() => send.last.resolve('adopted'))
  await perform(() => result.current.trigger('Fido', callbacks('call')))
  await perform(() => send.last.reject(new Error('refused')))
  expect(steps).toEqual(['effect adopted', 'call adopted', 'effect refused', 'call refused'])
})

test("after unmounting the write goes on, without the call's own callbacks", async () => {
  const [send, ofEffect, ofCall] = [manual(), vi.fn(), vi.fn()]
  const { result, unmount } = kennel(send, { onSuccess: ofEffect }).mount()
  let call: Promise<unknown>
  await perform(() => {
    call = result.current.trigger('Rex', { onSuccess: ofCall })
  })
  unmount()
  send.last.resolve('adopted')
  expect(await call).toBe('adopted')
  await tick()
  expect([ofEffect.mock.calls.length, ofCall.mock.calls.length]).toEqual([1, 0])
})

test('trigger keeps its identity, and works as a click handler whose failure nobody catches', async () => {
  const { store } = kennel(failing())
  const triggers = new Set()
  function Adopt() {
    const { trigger, error } = useMutation(store, (s) => s.adopt)
    triggers.add(trigger)
    return (
      <button type="button" onClick={trigger}>
        {error?.message}
      </button>
    )
  }
  const button = render(<Adopt />).getByRole('button')
  await perform(() => fireEvent.click(button))
  expect([button.textContent, triggers.size]).toEqual(['down', 1])
})

test("reset clears this hook's fields and no other's", async () => {
  const { mount } = kennel(failing())
  const [rex, fido] = [mount().result, mount().result]
  await perform(() => [rex, fido].map((row) => row.current.trigger()))
  await perform(rex.current.reset)
  expect([rex.current.status, rex.current.error, fido.current.status]).toEqual(['idle', undefined, 'error'])
})

test('resetQueries clears what a hook shows', async () => {
  const send = manual()
  const { store, mount } = kennel(send)
  const { result } = mount()
  await perform(() => result.current.trigger('Rex'))
  await perform(() => send.last.resolve("the old user's receipt"))
  await perform(() => result.current.trigger('Fido'))
  await perform(() => resetQueries(store))
  expect([result.current.status, result.current.value, result.current.isPending]).toEqual([
    'idle',
    undefined,
    false,
  ])
})

test('a selector that returns no effect is refused', () => {
  captureConsole('error')
  const { store } = kennel(manual())
  expect(() => renderHook(() => useMutation(store, (s) => s.dogs))).toThrow(/selector.*effect/is)
})
