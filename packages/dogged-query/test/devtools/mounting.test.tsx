// @vitest-environment happy-dom
import { fireEvent, render, screen } from '@testing-library/react'
import { QueryDevtools } from 'dogged-query/devtools'
import { Profiler } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, test, vi } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { dogStore } from '../support/dogs'
import { counting, failing } from '../support/fetchers'
import { survivors } from '../support/garbage'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, drawn, press, showPanel } from './panel'

withReact()

test('a store without the middleware and an unknown view are refused by name', () => {
  expect(() => renderToString(<QueryDevtools store={createStore(() => ({}))} />)).toThrow(
    /QueryDevtools.*queries\(\)/,
  )
  expect(() => renderToString(<QueryDevtools store={storeOf(() => ({}))} view="log" />)).toThrow(
    'the view of QueryDevtools must be one of queries, timeline, writes, connections, not "log"',
  )
})

test('a server renders an empty frame, with none of the store’s data', () => {
  const { store, dogs } = dogStore(counting())
  dogs().setValue('Rex')
  expect(renderToString(<QueryDevtools store={store} />)).toMatch(/^<section [^>]*><\/section>$/)
})

test('each view of an empty store says that it is empty', async () => {
  await showPanel(storeOf(() => ({})))
  const views = {
    Timeline: /^Nothing has run/,
    Writes: /no effects/,
    Connections: /no connection/,
    Queries: /no queries/,
  }
  for (const [tab, text] of Object.entries(views)) {
    await press(tab, 'tab')
    expect(screen.getByRole('tabpanel', { name: tab }).contains(screen.getByText(text))).toBe(true)
  }
})

test('the tabs are one tab stop, and the arrow keys move along them and wrap', async () => {
  await showPanel(storeOf(() => ({})))
  const visited = ['ArrowRight', 'End', 'ArrowRight', 'ArrowLeft'].map((key) => {
    fireEvent.keyDown(screen.getByRole('tab', { selected: true }), { key })
    expect(screen.getAllByRole('tab').filter((tab) => tab.tabIndex === 0)).toEqual([document.activeElement])
    return screen.getByRole('tab', { selected: true }).textContent
  })
  expect(visited).toEqual(['Timeline', 'Connections', 'Queries', 'Connections'])
})

test('a burst of updates is drawn once', async () => {
  const { store, dogs } = dogStore(counting())
  const onRender = vi.fn()
  render(
    <Profiler id="panel" onRender={onRender}>
      <QueryDevtools store={store} />
    </Profiler>,
  )
  await drawn()
  onRender.mockClear()
  for (let value = 0; value < 50; value++) await perform(() => dogs().setValue(value))
  await drawn()
  expect(onRender).toHaveBeenCalledTimes(1)
})

test('of two panels on one store, the one that stays goes on recording', async () => {
  const { store, dogs } = dogStore(failing())
  const first = await showPanel(store, 'timeline')
  await showPanel(store, 'timeline')
  first.unmount()
  await change(() => dogs().watch())
  expect(bars()).toEqual([expect.stringMatching(/waiting 1 s$/)])
})

test('given another store, it shows that one alone', async () => {
  const [one, other] = [dogStore(counting()), dogStore(counting())]
  const { rerender } = await showPanel(one.store, 'timeline')
  await change(() => one.dogs().trigger())
  rerender(<QueryDevtools store={other.store} view="timeline" />)
  await change(() => [other.setBreed('pug'), other.dogs().trigger(), one.dogs().trigger()])
  expect(bars()).toEqual([expect.stringContaining('pug')])
})

test('once unmounted it has no timer and records nothing', async () => {
  const errors = []
  const fetcher = () => {
    const error = new Error('down')
    errors.push(new WeakRef(error))
    throw error
  }
  const { store, dogs } = dogStore(fetcher, { retry: 1 })
  const { unmount } = await showPanel(store, 'timeline')
  unmount()
  await tick()
  expect(vi.getTimerCount()).toBe(0)

  await perform(() => dogs().trigger())
  await perform(() => dogs().reset())
  vi.useRealTimers()
  expect(errors).toHaveLength(2)
  expect(await survivors(errors)).toBe(0)
})

test('a floating panel is a button, which records while it is closed, and Escape closes it again', async () => {
  const { store, dogs } = dogStore(counting())
  expect(renderToString(<QueryDevtools store={store} floating />)).toBe('')
  render(<QueryDevtools store={store} floating />)
  await change(() => dogs().trigger())
  expect(screen.queryByRole('region')).toBeNull()

  await press('Devtools')
  await press('Timeline', 'tab')
  expect(bars()).toEqual([expect.stringMatching(/succeeded$/)])
  fireEvent.keyDown(screen.getByRole('tab', { selected: true }), { key: 'Escape' })
  expect(screen.queryByRole('region')).toBeNull()
  expect(document.activeElement).toBe(screen.getByRole('button', { expanded: false }))

  await press('Devtools')
  expect(screen.getByRole('tab', { selected: true }).textContent).toBe('Timeline')
})
