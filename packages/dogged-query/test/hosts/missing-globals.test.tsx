import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { query, stream } from 'dogged-query'
import { useSuspenseQuery } from 'dogged-query/react'
import { Suspense } from 'react'
import { renderToPipeableStream } from 'react-dom/server'
import { afterEach, expect, test, vi } from 'vitest'
import { sleep } from '../support/clock'
import { storeOf } from '../support/store'

afterEach(() => {
  vi.unstubAllGlobals()
})

test('a stream reads an async generator as Babel compiles it for Hermes', async () => {
  const items = [Promise.resolve({ value: 'news', done: false })]
  const iterator = { next: () => items.pop() ?? new Promise(() => {}) }
  const { getState } = storeOf(() => ({ feed: stream(() => ({ '@@asyncIterator': () => iterator })) }))
  expect(await getState().feed.load()).toBe('news')
})

test('a server with no WeakRef renders a component that suspends', async () => {
  vi.stubGlobal('WeakRef', undefined)
  vi.stubGlobal('FinalizationRegistry', undefined)
  const store = storeOf(() => ({ dog: query(() => sleep(1).then(() => 'Rex')) }))
  const Dog = () => useSuspenseQuery(store, (state) => state.dog).value
  const [html, onError] = [new PassThrough(), vi.fn()]
  const page = renderToPipeableStream(
    <p>
      <Suspense>
        <Dog />
      </Suspense>
    </p>,
    { onError, onAllReady: () => page.pipe(html) },
  )
  expect(await text(html)).toContain('Rex')
  expect(onError).not.toHaveBeenCalled()
})
