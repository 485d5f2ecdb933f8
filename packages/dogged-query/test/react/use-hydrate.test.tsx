// @vitest-environment happy-dom
import { render } from '@testing-library/react'
import { dehydrate, resetQueries } from 'dogged-query'
import { useHydrate, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { manual, scripted } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'

withReact()

async function served(value) {
  const { store, dogs } = dogStore(scripted(value))
  await dogs().load()
  await tick(100)
  return JSON.parse(JSON.stringify(dehydrate(store)))
}

function Dogs({ store, useRead = useQuery }) {
  const { value, status } = useRead(store, (s) => s.dogs)
  return <p>{`${status} ${value}`}</p>
}

function Page({ store, data, useRead }) {
  useHydrate(store, data)
  return <Dogs store={store} useRead={useRead} />
}

/** Renders on one store, as a server would, and hydrates that HTML on another `delay` ms later. */
async function serveAndHydrate({ data, fetcher, useRead, delay = 0 }) {
  const container = document.body.appendChild(document.createElement('div'))
  container.innerHTML = renderToString(
    <Page store={dogStore(manual()).store} data={data} useRead={useRead} />,
  )
  const html = container.textContent
  await tick(delay)
  const complaints = captureConsole('error')
  render(<Page store={dogStore(fetcher).store} data={data} useRead={useRead} />, {
    container,
    hydrate: true,
    wrapper: StrictMode,
    onRecoverableError: (error) => complaints.push(error.message),
  })
  await tick()
  return { html, text: container.textContent, complaints }
}

test.each([
  ['useQuery', useQuery],
  ['useSuspenseQuery', useSuspenseQuery],
])('a page read with %s hydrates with no mismatch and no second fetch', async (_, useRead) => {
  const fetcher = manual()
  expect(await serveAndHydrate({ data: await served('Rex'), fetcher, useRead })).toEqual({
    html: 'success Rex',
    text: 'success Rex',
    complaints: [],
  })
  expect(fetcher.calls).toEqual([])
})

test('data that went stale on its way to the browser hydrates with no mismatch, and then refreshes', async () => {
  expect(
    await serveAndHydrate({ data: await served('old'), fetcher: scripted('new'), delay: 60_000 }),
  ).toEqual({
    html: 'success old',
    text: 'success new',
    complaints: [],
  })
})

test('a query that the server did not load hydrates with no mismatch, and then loads', async () => {
  const data = dehydrate(dogStore(manual()).store)
  expect(await serveAndHydrate({ data, fetcher: scripted('Rex') })).toEqual({
    html: 'loading undefined',
    text: 'success Rex',
    complaints: [],
  })
})

test("a navigation's data reaches the new page's first render, and readers already mounted", async () => {
  const complaints = captureConsole('error')
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher)
  dogs().setValue('old')
  await tick(31_000)
  const data = await served('new')
  const seen = []
  function NextPage() {
    useHydrate(store, data)
    seen.push(useQuery(store, (s) => s.dogs).value)
  }
  const layout = (page) => (
    <>
      <Dogs store={store} />
      {page}
    </>
  )
  const { container, rerender } = render(layout(null))
  rerender(layout(<NextPage />))
  await tick()
  expect([seen[0], container.textContent, store.getState().dogs.value]).toEqual(['new', 'success new', 'new'])
  expect([complaints, fetcher.calls]).toEqual([[], []])
})

test('a mounted useHydrate takes in new data, and leaves a later local value alone', async () => {
  const { store, dogs } = dogStore(manual())
  const { container, rerender } = render(<Page store={store} data={await served('first')} />)
  await tick(31_000)
  const second = await served('second')
  rerender(<Page store={store} data={second} />)
  await tick()
  expect(container.textContent).toBe('success second')
  await perform(() => dogs().setValue('local'))
  rerender(<Page store={store} data={{ ...second }} />)
  await tick()
  expect(container.textContent).toBe('success local')
})

test("rendering again after resetQueries does not bring the old user's data back", async () => {
  const { store } = dogStore(manual())
  const data = await served('old user')
  const { container, rerender } = render(<Page store={store} data={data} />)
  await perform(() => resetQueries(store))
  rerender(<Page store={store} data={data} />)
  await tick()
  expect(container.textContent).toBe('loading undefined')
})
