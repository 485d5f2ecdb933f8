import { expect, test } from 'vitest'
import { create } from 'zustand'
import { advance, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { counting } from '../support/fetchers'
import { describeBoth } from './libraries'

withFakeClock()

describeBoth(({ hook, query }) => {
  test.each([
    ['an equal array', (s) => [s.tags], { tags: [7, [8]] }, 0],
    ['a longer array', (s) => [s.tags], { tags: [7, [8], 9] }, 1],
    ['a change deep inside', (s) => [s.tags], { tags: [7, [9]] }, 1],
    ['a value in place of an array', (s) => [s.tags], { tags: 7 }, 1],
    ['another dependency, beside an array made in deps', (s) => [s.page, [...s.tags]], { page: 2 }, 1],
    ['an item of an array made in deps', (s) => [[s.page]], { page: 2 }, 1],
    ['an unrelated field, beside an array made in deps', (s) => [s.tags.map(String), []], { page: 2 }, 0],
  ])('arrays in deps are compared by content: %s', async (_, deps, change, refetches) => {
    const errors = captureConsole('error')
    const fetcher = counting()
    const store = create(() => ({ page: 1, tags: [7, [8]], dogs: query(fetcher, deps, { lazy: false }) }))
    hook(store)
    await store.getState().dogs.trigger()
    await advance(1000)
    store.setState(change)
    await advance(1000)
    expect([fetcher.calls.length - 1, errors]).toEqual([refetches, []])
  })
})
