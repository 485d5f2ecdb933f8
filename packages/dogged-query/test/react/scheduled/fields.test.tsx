// @vitest-environment happy-dom
import { dehydrate, effect, field, query, queryFamily, records } from 'dogged-query'
import { useHydrate, useMutation, useQueries, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode, Suspense } from 'react'
import { afterEach, describe, expect, test } from 'vitest'
import { useStore } from 'zustand'
import { sleep } from '../../support/clock'
import { recorded } from '../../support/fetchers'
import { storeOf } from '../../support/store'
import { Boundary, complaints, hydrate, mount, pass, Text } from './stage'

const { renderToString } = await import('react-dom/server')

afterEach(() => expect(complaints).toEqual([]))

/** New definitions, which no store has bound. */
function define() {
  const fetcher = recorded((...args) => sleep(100).then(() => `${args.at(-1).deps[0]}s`))
  const dogs = field('dogs', query({ deps: (s) => [s.breed], fetch: fetcher }))
  const litter = field('litter', queryFamily({ deps: (s) => [s.breed], fetch: fetcher }))
  const loud = field('loud', query({ deps: () => [dogs], fetch: ({ deps }) => deps[0].toUpperCase() }))
  return { fetcher, dogs, litter, loud }
}

const newStore = () => storeOf(() => ({ breed: 'collie' }))

const page = (children) => (
  <StrictMode>
    <Boundary>
      <Suspense fallback="waiting">{children}</Suspense>
    </Boundary>
  </StrictMode>
)

const handedOver = (data, read) =>
  function Page({ store }) {
    useHydrate(store, data)
    return page(<Text of={() => read(store)} />)
  }

const READERS = {
  useQuery: (store, { dogs }) => useQuery(store, dogs).value,
  'useQuery, by key': (store, { litter }) => useQuery(store, litter.at(1)).value,
  'useQuery, from a selector': (store, { litter }) => useQuery(store, (s) => !!s.breed && litter.at(1)).value,
  useQueries: (store, { litter }) => useQueries(store, () => [litter.at(1)])[0].value,
  useSuspenseQuery: (store, { dogs }) => useSuspenseQuery(store, dogs).value,
  'useSuspenseQuery, by key': (store, { litter }) => useSuspenseQuery(store, litter.at(1)).value,
  'useSuspenseQuery, through deps': (store, { loud }) => useSuspenseQuery(store, loud).value.toLowerCase(),
}

const PLAIN_SELECTORS = {
  "Zustand's hook": (store, { dogs }) => useStore(store, dogs).value,
  "Zustand's hook, in a selector": (store, { dogs }) => useStore(store, (s) => dogs(s).value),
  "Zustand's hook, by key": (store, { litter }) => useStore(store, litter.at(1)).value,
}

describe.each(Object.entries(READERS))('a field that is bound by %s', (_, useValue) => {
  test('loads once and follows its key, and updates no other component during render', async () => {
    const [fields, store] = [define(), newStore()]
    await mount(<Text of={() => Object.keys(useStore(store)).length} />)
    const { text } = await mount(page(<Text of={() => useValue(store, fields)} />))
    await pass(500)
    expect([text(), fields.fetcher.calls.length]).toEqual(['collies', 1])
    store.setState({ breed: 'pug' })
    await pass(500)
    expect([text(), fields.fetcher.calls.length]).toEqual(['pugs', 2])
  })

  test("has a hand-over in the server's HTML and after hydration, with no request", async () => {
    const [fields, loader] = [define(), newStore()]
    for (const selector of [fields.loud, fields.litter.at(1)]) selector(loader.getState()).load()
    await pass(200)
    const data = JSON.parse(JSON.stringify(dehydrate(loader)))
    const Page = handedOver(data, (store) => useValue(store, fields))
    const html = renderToString(<Page store={newStore()} />)
    const { text } = await hydrate(html, <Page store={newStore()} />)
    await pass(500)
    expect([html.includes('collies'), text(), fields.fetcher.calls.length]).toEqual([true, 'collies', 2])
  })
})

describe.each(Object.entries(PLAIN_SELECTORS))('a field that is bound by %s', (_, useValue) => {
  const loadBoth = (store, { dogs, litter }) => {
    for (const selector of [dogs, litter.at(1)]) selector(store.getState()).load()
    return pass(200)
  }

  test('loads nothing, and shows what is loaded later', async () => {
    const [fields, store] = [define(), newStore()]
    const { text } = await mount(page(<Text of={() => useValue(store, fields)} />))
    await pass(500)
    expect([text(), fields.fetcher.calls]).toEqual(['undefined', []])
    await loadBoth(store, fields)
    expect(text()).toBe('collies')
  })

  test('hydrates without a mismatch, and then shows a hand-over', async () => {
    const [fields, loader] = [define(), newStore()]
    await loadBoth(loader, fields)
    const data = dehydrate(loader)
    const Page = handedOver(data, (store) => useValue(store, fields))
    const { text } = await hydrate(renderToString(<Page store={newStore()} />), <Page store={newStore()} />)
    await pass(100)
    expect(text()).toBe('collies')
  })
})

test.each(Object.entries(READERS).filter(([name]) => !name.includes('Suspense')))(
  'with %s and no hand-over, the HTML has no value, and the browser loads it',
  async (_, useValue) => {
    const fields = define()
    const pageFor = (store) => page(<Text of={() => useValue(store, fields)} />)
    const html = renderToString(pageFor(newStore()))
    const { text } = await hydrate(html, pageFor(newStore()))
    await pass(500)
    expect([html.includes('undefined'), text(), fields.fetcher.calls.length]).toEqual([true, 'collies', 1])
  },
)

test('an effect and records that are bound during render work from the first click', async () => {
  const dogRecords = field(
    'dogRecords',
    records((dog) => dog.id),
  )
  const dogs = field(
    'dogs',
    query({ fetch: () => [{ id: 1, name: 'Rex' }], holds: (list, { hold }) => hold(dogRecords, list) }),
  )
  const rename = field(
    'rename',
    effect(() => sleep(60_000), {
      optimistic: (name, { patch }) => patch(dogRecords.at(1), (dog) => ({ ...dog, name })),
    }),
  )
  const store = newStore()
  function Dog() {
    const record = useStore(store, dogRecords.at(1)).value
    const { trigger } = useMutation(store, rename)
    const [listed] = useSuspenseQuery(store, dogs).value
    return <button type="button" onClick={() => trigger('Max')}>{`${listed.name} ${record?.name}`}</button>
  }
  const { text, fire } = await mount(page(<Dog />))
  await pass(500)
  expect(text()).toBe('Rex Rex')
  await fire('click')
  expect(text()).toBe('Max Max')
})

test('a field that is bound by a render which React throws away is bound all the same, and idle', async () => {
  const [{ dogs, fetcher }, store] = [define(), newStore()]
  function Never() {
    useQuery(store, dogs)
    throw new Promise(() => {})
  }
  await mount(page(<Never />))
  await pass(500)
  expect([store.getState().dogs.status, fetcher.calls]).toEqual(['idle', []])
})

test('a field whose name is taken goes to the error boundary, and the error names it', async () => {
  const [breed, store] = [
    field(
      'breed',
      query(async () => 1),
    ),
    newStore(),
  ]
  const { text } = await mount(page(<Text of={() => useQuery(store, breed).value} />))
  expect(text()).toContain('the name "breed" is taken by a plain field')
  complaints.length = 0
})
