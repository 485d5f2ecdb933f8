import { infiniteQuery, infiniteQueryFamily, poll, query, queryFamily, stream } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, makeStore, withFakeClock } from '../connection/harness.js'

withFakeClock()

const paging = { firstCursor: 0, nextCursor: () => null }
const depsOf = (...args) => args.at(-1).deps.join()
async function* depsAsItem(context) {
  yield depsOf(context)
}

describe.each([
  ['query', query, { fetch: depsOf }],
  ['queryFamily', queryFamily, { fetch: depsOf }],
  ['infiniteQuery', infiniteQuery, { fetch: depsOf, ...paging }],
  ['infiniteQueryFamily', infiniteQueryFamily, { fetch: depsOf, ...paging }],
  ['poll', poll, { fetch: depsOf }],
  ['stream', stream, { fetch: depsAsItem }],
])('%s given one object', (_name, make, definition) => {
  function kennel(more) {
    const store = makeStore(() => ({
      breed: 'collie',
      owner: query({ fetch: async () => 'Ann' }),
      dogs: make({ ...definition, ...more }),
    }))
    return { store, dogs: () => store.now.dogs.at?.(1) ?? store.now.dogs }
  }

  it('gives the fetcher its deps, with each query replaced by its value', async () => {
    const { store, dogs } = kennel({ deps: (s) => [s.breed, s.owner] })
    expect(String(await dogs().load())).toBe('collie,Ann')
    store.setState({ breed: 'pug' })
    expect(String(await dogs().load())).toBe('pug,Ann')
  })

  it('takes its options from there too', async () => {
    const { dogs } = kennel({ enabled: () => false })
    dogs().watch()
    await advance(10)
    expect(dogs().status).toBe('idle')
  })

  it.each([
    [{ fetch: undefined }, 'fetch must be a function'],
    [{ deps: ['collie'] }, 'deps must be a function'],
    [{ staleTime: -1 }, 'staleTime must be a number'],
  ])('refuses %o', (bad, message) => {
    expect(() => make({ ...definition, ...bad })).toThrow(message)
  })
})
