import { connection, query } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import {
  advance,
  captureReports,
  createBackend,
  httpError,
  makeStore,
  networkError,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

const named = (name, fields = {}) => Object.assign(new Error(name), { name }, fields)

async function failWith(error, options = {}) {
  const backend = createBackend()
  backend.goDown(() => error)
  const store = makeStore(() => ({ api: connection(options), dogs: query(backend.endpoint('dogs')) }), viaApi)
  store.now.dogs.watch()
  await advance()
  return { backend, store }
}

describe('what counts as an outage', () => {
  it.each([
    ['a network error of Chromium', new TypeError('Failed to fetch')],
    ['a network error of Firefox', new TypeError('NetworkError when attempting to fetch resource.')],
    ['a network error of Safari', new TypeError('Load failed')],
    ['a network error of Node', new TypeError('fetch failed')],
    ['a network error of React Native', new TypeError('Network request failed')],
    ['a body cut short in Node', new TypeError('terminated')],
    ['a body cut short in Chromium', new TypeError('network error')],
    [
      'a network error of axios',
      named('AxiosError', { message: 'Network Error', code: 'ERR_NETWORK', isAxiosError: true }),
    ],
    ['a refused socket in axios', named('AxiosError', { code: 'ECONNREFUSED', isAxiosError: true })],
    ['a timeout of axios', named('AxiosError', { code: 'ECONNABORTED', isAxiosError: true })],
    ['a network error of ofetch', named('FetchError', { cause: new TypeError('fetch failed') })],
    ['a timeout of ky', named('TimeoutError')],
    ['the timeout of an AbortSignal', new DOMException('timed out', 'TimeoutError')],
    ['502', httpError(502)],
    ['503', httpError(503)],
    ['504', httpError(504)],
    ['503 on error.response', named('HTTPError', { response: { status: 503 } })],
    ['503 on error.statusCode', named('FetchError', { statusCode: 503 })],
  ])('%s does', async (_name, error) => {
    const { store } = await failWith(error)
    expect([store.now.api.status, store.now.dogs.status]).toEqual(['retrying', 'paused'])
  })

  it.each([
    ['a bug in the fetcher', new TypeError("Cannot read properties of undefined (reading 'name')")],
    ['a bug that mentions fetch', new TypeError('api.fetchDogs is not a function')],
    ['a bug that mentions the network', new TypeError("Cannot read properties of null (reading 'network')")],
    ['a syntax error', new SyntaxError('Unexpected token')],
    ['a thrown string', 'no dogs'],
    ['500', httpError(500)],
    ['429', httpError(429)],
    [
      '500 from axios',
      named('AxiosError', { code: 'ERR_BAD_RESPONSE', isAxiosError: true, response: { status: 500 } }),
    ],
  ])('%s does not, and follows the schedule of the query', async (_name, error) => {
    const { backend, store } = await failWith(error)
    await advance(60_000)
    expect(backend.times()).toEqual([0, 0, 1000, 3000, 7000, 15_000])
    expect([store.now.api.status, store.now.dogs.status]).toEqual(['online', 'error'])
  })

  it('is decided by isOutage alone when it is given', async () => {
    const options = { isOutage: (error) => error.status === 418 }
    expect((await failWith(httpError(418), options)).store.now.api.status).toBe('retrying')
    expect((await failWith(networkError(), options)).store.now.api.status).toBe('online')
  })

  it('does not hang the query when isOutage throws', async () => {
    const reports = captureReports()
    const { store } = await failWith(httpError(404), {
      isOutage: () => {
        throw new Error('broken test')
      },
    })
    await advance(60_000)
    expect(store.now.dogs.status).toBe('error')
    expect(reports.join()).toContain('broken test')
  })

  it('ends when a probe fails in another way, since the server has answered', async () => {
    const { backend, store } = await failWith(networkError())
    await advance(5000)
    backend.goDown(() => httpError(404))
    await advance(2000)
    expect(store.now.api.status).toBe('online')
    await advance(10_000)
    expect(store.now.dogs).toMatchObject({ status: 'error', error: { status: 404 } })
  })

  it('does not include a request that the user cancelled', async () => {
    const store = makeStore(
      () => ({
        api: connection(),
        dogs: query(
          ({ signal }) =>
            new Promise((_, reject) => signal.addEventListener('abort', () => reject(networkError()))),
        ),
      }),
      viaApi,
    )
    store.now.dogs.watch()
    await advance()
    store.now.dogs.cancel()
    await advance()
    expect(store.now.api.status).toBe('online')
  })
})

describe('which connection a query uses', () => {
  it('is its own option before the default of the store', async () => {
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({
        api: connection(),
        photos: connection(),
        photo: query(backend.endpoint('photo'), undefined, { connection: (state) => state.photos }),
      }),
      viaApi,
    )
    store.now.photo.watch()
    await advance(4000)
    expect([store.now.api.status, store.now.photos.status]).toEqual(['online', 'offline'])
  })

  it('may belong to another store, which gives both stores one heartbeat', async () => {
    const backend = createBackend({ down: true })
    const network = makeStore(() => ({ api: connection() }))
    const stores = ['dogs', 'cats'].map((name) =>
      makeStore(() => ({ list: query(backend.endpoint(name)) }), { connection: () => network.now.api }),
    )
    for (const store of stores) store.now.list.watch()
    await advance(8000)
    expect(backend.times()).toEqual([0, 0, 1000, 4000, 7000])
    backend.comeBack()
    await advance(3000)
    expect(stores.map((store) => store.now.list.status)).toEqual(['success', 'success'])
  })

  it('reloads the stale queries of another store when it comes back', async () => {
    const backend = createBackend()
    const owner = makeStore(() => ({ api: connection(), dogs: query(backend.endpoint('dogs')) }), viaApi)
    const guest = makeStore(() => ({ cats: query(backend.endpoint('cats')) }), {
      connection: () => owner.now.api,
      staleTime: 1000,
    })
    guest.now.cats.watch()
    await advance()
    backend.goDown()
    owner.now.dogs.watch()
    await advance(5000)
    backend.comeBack()
    await advance(3000)
    expect(backend.times('cats')).toHaveLength(2)
  })

  it('is not shared by two stores made from one creator', async () => {
    const backend = createBackend({ down: true })
    const creator = () => ({ api: connection(), dogs: query(backend.endpoint('dogs')) })
    const [first, second] = [makeStore(creator, viaApi), makeStore(creator, viaApi)]
    first.now.dogs.watch()
    await advance(4000)
    expect([first.now.api.status, second.now.api.status]).toEqual(['offline', 'online'])
  })

  it('is refused, with the name of the field, when the selector gives something else', async () => {
    const failure = await (async () => {
      const store = makeStore(
        () => ({ api: 'https://dogs.example', dogs: query(() => 'dogs', undefined, { retry: false }) }),
        viaApi,
      )
      await store.now.dogs.trigger()
    })().catch((error) => error)
    expect(failure?.message).toMatch(/dogs/)
    expect(failure?.message).toMatch(/connection/)
  })
})
