import { setImmediate } from 'node:timers/promises'
import { render } from '@testing-library/react'
import * as ours from 'dogged-query/leo'
import * as theirs from 'leo-query'
import { type ReactNode, Suspense } from 'react'
import { afterEach, beforeEach, describe, vi } from 'vitest'
import { sleep } from '../support/clock'
import { recorded } from '../support/fetchers'
import { Boundary, tick } from '../support/react'

export type Library = typeof ours

export const dogged: Library = ours
export const leo = theirs as unknown as Library

// Taken before any test fakes the clock.
const nextTask = setImmediate

/** Leo Query logs each retry, and leaves each failure's rejection unhandled, which would fail the run. */
export function excuseLeoQuery() {
  const excuse = () => {}
  beforeEach(() => {
    vi.spyOn(console, 'debug').mockImplementation(excuse)
    process.on('unhandledRejection', excuse)
  })
  afterEach(async () => {
    await nextTask()
    process.off('unhandledRejection', excuse)
    vi.restoreAllMocks()
  })
}

/** Runs `suite` against Leo Query itself and against ours. */
export function describeBoth(suite: (library: Library) => void) {
  describe.each([
    ['leo-query', leo],
    ['dogged-query/leo', dogged],
  ])('%s', (_name, library) => {
    if (library === leo) excuseLeoQuery()
    afterEach(() => library.configure({}))
    suite(library)
  })
}

/** Answers 1, then 2, then 3..., each after `ms`. */
export function slow(ms = 100) {
  let count = 0
  return recorded(async () => {
    const answer = ++count
    await sleep(ms)
    return answer
  })
}

/** Moves the clock in steps, since React runs effects only between them. */
export async function pass(ms: number, step = 50) {
  for (let passed = 0; passed < ms; passed += step) await tick(step)
}

export const WAITING = Symbol('the Suspense fallback')

/** Renders a component that calls `useResult`, under a Suspense boundary and an error boundary. */
export function mount(useResult: () => unknown, wrap = (children: ReactNode) => children) {
  const renders: unknown[] = []
  function Reader() {
    renders.push(useResult())
    return null
  }
  const tree = () =>
    wrap(
      <Boundary>
        <Suspense fallback="waiting">
          <Reader />
        </Suspense>
      </Boundary>,
    )
  const view = render(tree())
  return {
    ...view,
    renders,
    renderAgain: () => view.rerender(tree()),
    /** The hook's result, `WAITING`, or the error boundary's text. */
    get shown() {
      const text = view.container.textContent
      return text === 'waiting' ? WAITING : text || renders.at(-1)
    },
  }
}

export const loaded = (value: unknown) => ({ value, isLoading: false, error: undefined })
export const loading = (value?: unknown) => ({ value, isLoading: true, error: undefined })
