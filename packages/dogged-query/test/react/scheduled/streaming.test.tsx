// @vitest-environment happy-dom
import { dehydrate, field, query, queryFamily } from 'dogged-query'
import { useHydrate, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode, Suspense } from 'react'
import { afterEach, describe, expect, test } from 'vitest'
import { sleep } from '../../support/clock'
import { recorded, statusError } from '../../support/fetchers'
import { storeOf } from '../../support/store'
import { Boundary, complaints, hydrate, IS_REACT_18, pass, Text } from './stage'

// React 18 has this function only in its build for browsers and edge servers.
const { renderToReadableStream } = await import(IS_REACT_18 ? 'react-dom/server.browser' : 'react-dom/server')

afterEach(() => expect(complaints).toEqual([]))

// React waits for the rest of a stream only while the page is loading.
Object.defineProperty(document, 'readyState', { value: 'loading' })

/** The text of a streamed render, as far as it has come. */
async function stream(element) {
  const received = { html: '' }
  const decoder = new TextDecoder()
  renderToReadableStream(element).then(async (chunks) => {
    for await (const chunk of chunks) received.html += decoder.decode(chunk)
  })
  await pass(50)
  return received
}

/** As a framework's serialiser does, it gives the receiver promises of its own. `delay` is the network's, in ms. */
function send(data, delay = 0) {
  const resend = ({ key, promise }) => ({
    key,
    promise: promise.then((sent) => sleep(delay).then(() => sent)),
  })
  return Object.fromEntries(
    Object.entries(data).map(([name, form]) => [name, { ...form, pending: form.pending?.map(resend) }]),
  )
}

describe.each([
  ['a query', (fetch, options) => field('dog', query({ fetch, ...options }))],
  ["a family's key", (fetch, options) => field('dog', queryFamily({ fetch, ...options })).at(1)],
])('%s whose load is handed over while it runs', (_, define) => {
  /** A loader has begun the request, which takes 2 s. Each later request takes 100 ms. */
  async function begin(options = {}, isFirstFailing = false) {
    const fetcher = recorded(async () => {
      const isFirst = fetcher.calls.length === 1
      await sleep(isFirst ? 2000 : 100)
      if (isFirst && isFirstFailing) throw statusError(404)
      return isFirst ? 'Rex' : 'Bo'
    })
    const dog = define(fetcher, options)
    const loader = storeOf(() => ({}))
    dog(loader.getState()).load()
    const data = dehydrate(loader, { pending: true })
    function Page({ store, handed, read }) {
      useHydrate(store, handed)
      return (
        <main>
          shell
          <Boundary>
            <Suspense fallback=" waiting">
              <Text of={() => ` ${read(store, dog).value}`} />
            </Suspense>
          </Boundary>
        </main>
      )
    }
    const pageWith = (read, handed) => (
      <StrictMode>
        <Page store={storeOf(() => ({}))} handed={handed} read={read} />
      </StrictMode>
    )
    return { fetcher, data, pageWith }
  }

  test('is streamed after the shell, on that one request', async () => {
    const { fetcher, data, pageWith } = await begin()
    const received = await stream(pageWith(useSuspenseQuery, send(data)))
    expect(received.html).toMatch(/shell.*waiting/)
    expect(received.html).not.toContain('Rex')
    await pass(2100)
    expect([received.html.includes(' Rex'), fetcher.calls.length]).toEqual([true, 1])
  })

  test.each([
    ['after', 0, {}],
    ['before', 1000, {}],
    ['before', 1000, { staleTime: 0, gcTime: 0 }],
  ])(
    'hydrates with no request when its HTML comes %s its value (%i ms, %j)',
    async (_order, delay, options) => {
      const { fetcher, data, pageWith } = await begin(options)
      const handed = send(data, delay)
      const received = await stream(pageWith(useSuspenseQuery, send(data)))
      const shell = received.html
      const browser = await hydrate(shell, pageWith(useSuspenseQuery, handed))
      expect(browser.text()).toBe('shell waiting')
      await pass(2100)
      browser.receive(received.html.slice(shell.length))
      await pass(2000)
      expect([browser.text(), fetcher.calls.length]).toEqual(['shell Rex', 1])
    },
  )

  test.each([0, 3000])('is loading in the HTML of useQuery, which hydrates %i ms later', async (delay) => {
    const { fetcher, data, pageWith } = await begin()
    const handed = send(data)
    const { html } = await stream(pageWith(useQuery, send(data)))
    await pass(delay)
    const browser = await hydrate(html, pageWith(useQuery, handed))
    await pass(2100)
    expect([html.includes('undefined'), browser.text(), fetcher.calls.length]).toEqual([true, 'shell Rex', 1])
  })

  test('is fetched by the browser if it fails on the server', async () => {
    const { fetcher, data, pageWith } = await begin({}, true)
    const { html } = await stream(pageWith(useQuery, send(data)))
    const browser = await hydrate(html, pageWith(useQuery, send(data)))
    await pass(1500)
    expect(fetcher.calls).toHaveLength(1)
    await pass(1000)
    expect([browser.text(), fetcher.calls.length]).toEqual(['shell Bo', 2])
  })
})
