import { text } from 'node:stream/consumers'
import { dehydrate } from 'dogged-query'
import { useHydrate, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { Suspense } from 'react'
import { renderToReadableStream, renderToString } from 'react-dom/server'
import { expect, test, vi } from 'vitest'
import { dogStore } from '../support/dogs'
import { counting, manual, scripted } from '../support/fetchers'

function Dogs({ store }) {
  const { value, status } = useQuery(store, (s) => s.dogs)
  return value ?? status
}

const SuspendedDogs = ({ store }) => useSuspenseQuery(store, (s) => s.dogs).value

test('rendering with useQuery on a server says loading and fetches nothing', async () => {
  const fetcher = counting()
  expect(renderToString(<Dogs store={dogStore(fetcher).store} />)).toBe('loading')
  await new Promise(setImmediate)
  expect(fetcher.calls).toEqual([])
})

test('a value loaded before rendering is in the HTML, under the key that the request chose', async () => {
  const { store, dogs, setBreed } = dogStore(scripted('pugs'))
  setBreed('pug')
  await dogs().load()
  expect(renderToString(<Dogs store={store} />)).toBe('pugs')
})

test('a value handed to useHydrate is in the HTML', async () => {
  const loader = dogStore(scripted('Rex'))
  await loader.dogs().load()
  const { store } = dogStore(manual())
  function Page() {
    useHydrate(store, dehydrate(loader.store))
    return <Dogs store={store} />
  }
  expect(renderToString(<Page />)).toBe('Rex')
})

test("two users' pages that render at once each hold their own data alone", async () => {
  const fetcher = manual()
  async function renderPage() {
    const { store } = dogStore(fetcher)
    const stream = await renderToReadableStream(
      <main>
        <Suspense>
          <SuspendedDogs store={store} />
        </Suspense>
      </main>,
    )
    await stream.allReady
    return (await text(stream)) + JSON.stringify(dehydrate(store))
  }
  const pages = Promise.all([renderPage(), renderPage()])
  await vi.waitFor(() => expect(fetcher.calls).toHaveLength(2), { timeout: 30_000 })
  fetcher.calls[1].resolve('Fido')
  fetcher.calls[0].resolve('Rex')
  expect((await pages).map((page) => page.match(/Rex|Fido/g))).toEqual([
    ['Rex', 'Rex'],
    ['Fido', 'Fido'],
  ])
}, 60_000)
