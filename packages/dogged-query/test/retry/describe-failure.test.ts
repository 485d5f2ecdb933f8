import { connection, effect, query } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  captureReports,
  elapsed,
  httpError,
  makeStore,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

const errorWith = (fields, message = 'no') => Object.assign(new Error(message), fields)
const firebaseError = (code, message = 'no') => errorWith({ name: 'FirebaseError', code }, message)
const reply = (status, headers) => new Response(null, { status, headers })

/** What the library makes of a query that always fails with `error`. */
async function reading(error, { api = {}, options = {}, defaults = {} } = {}) {
  const [authenticate, times] = [vi.fn(), []]
  const fail = () => {
    times.push(elapsed())
    throw error
  }
  const store = makeStore(
    () => ({
      api: connection({ authenticate, ...api }),
      dogs: query(fail, undefined, { retry: 1, ...options }),
    }),
    { ...viaApi, ...defaults },
  )
  store.now.dogs.watch()
  await advance()
  if (authenticate.mock.calls.length) return 'renews'
  if (store.now.api.status !== 'online') return 'outage'
  if (store.now.dogs.nextRetryAt) return `waits ${store.now.dogs.nextRetryAt - Date.now()}`
  return times.length > 1 ? 'retries' : 'gives up'
}

const CONNECT_CODES = { 401: 16, 404: 5, 429: 8, 500: 13, 503: 14 }

describe.each([
  ['axios', (status, headers) => errorWith({ code: 'ERR_BAD_RESPONSE', response: { status, headers } })],
  ['ky and ofetch', (status, headers) => errorWith({ response: reply(status, headers) })],
  [
    'got',
    (statusCode, headers) =>
      errorWith({ code: 'ERR_NON_2XX_3XX_RESPONSE', response: { statusCode, headers } }),
  ],
  ['superagent', (status, headers) => errorWith({ status, response: { headers } })],
  [
    'graphql-request',
    (status, headers) => errorWith({ response: { status, headers: new Headers(headers) } }),
  ],
  [
    'tRPC',
    (status, headers) => errorWith({ data: { httpStatus: status }, meta: { response: reply(207, headers) } }),
  ],
  ['tRPC behind a proxy', (status, headers) => errorWith({ meta: { response: reply(status, headers) } })],
  ["Supabase's functions", (status, headers) => errorWith({ context: reply(status, headers) })],
  [
    'Connect',
    (status, headers) =>
      errorWith({ name: 'ConnectError', code: CONNECT_CODES[status], metadata: new Headers(headers) }),
  ],
  [
    'AWS',
    (statusCode, headers) =>
      errorWith({ $metadata: { httpStatusCode: statusCode }, $response: { statusCode, headers } }),
  ],
  [
    'Apollo Client 4',
    (statusCode, headers) => errorWith({ statusCode, response: reply(statusCode, headers) }),
  ],
  ['a Response that is thrown', reply],
])('the errors of %s', (_client, failure) => {
  it('tell of a refusal, an expired session, an outage and a wait', async () => {
    const errors = [
      failure(404),
      failure(500),
      failure(401),
      failure(503),
      failure(429, { 'retry-after': '60' }),
    ]
    const readings = []
    for (const error of errors) readings.push(await reading(error))
    expect(readings).toEqual(['gives up', 'retries', 'renews', 'outage', 'waits 60000'])
  })
})

it.each([
  ['Chromium', new TypeError('Failed to fetch')],
  ['Chromium in mid-reply', new TypeError('network error')],
  ['Firefox', new TypeError('NetworkError when attempting to fetch resource.')],
  ['Firefox in mid-reply', new TypeError('Content-Length header of network response exceeds response Body.')],
  ['Safari', new TypeError('Load failed')],
  ['Node', new TypeError('fetch failed')],
  ['Node in mid-reply', new TypeError('terminated')],
  ['Deno', new TypeError('error sending request for url (http://kennel.test/)')],
  ['Deno in mid-reply', new TypeError('error reading a body from connection')],
  ['Bun', errorWith({ code: 'ConnectionRefused' }, 'Unable to connect')],
  ['Cloudflare Workers', new Error('Network connection lost.')],
  ['React Native', new TypeError('Network request failed')],
  ["React Native's timeout", new TypeError('Network request timed out')],
  ['Expo', new Error('fetch failed: The Internet connection appears to be offline.')],
  ['superagent', new Error('Request has been terminated\nPossible causes: the network is offline')],
  ['axios', errorWith({ code: 'ERR_NETWORK' })],
  ['axios in mid-reply', errorWith({ response: { status: 200 } }, 'stream has been aborted')],
  ['a socket', errorWith({ code: 'ECONNRESET' })],
  ['axios before 0.27', errorWith({ isAxiosError: true }, 'Network Error')],
  ["Firebase's functions", firebaseError('functions/internal', 'internal [0]')],
  ["Supabase's storage", errorWith({ originalError: new TypeError('Failed to fetch') })],
  ['Supabase Auth', errorWith({ name: 'AuthRetryableFetchError', status: 0 }, 'Failed to fetch')],
  ['Firestore', errorWith({ code: 'unavailable' })],
  ['Firebase Auth', errorWith({ code: 'auth/network-request-failed' })],
  ["Supabase's database", { message: 'TypeError: Failed to fetch', code: '' }],
  ["Supabase's functions", errorWith({ context: new TypeError('Failed to fetch') })],
  ['tRPC', errorWith({ cause: new TypeError('Failed to fetch') })],
  ['Connect', errorWith({ name: 'ConnectError', code: 2, cause: new TypeError('fetch failed') })],
  ['Apollo and urql', errorWith({ networkError: new TypeError('Load failed') })],
  ['AbortSignal.timeout', new DOMException('The operation timed out', 'TimeoutError')],
])('a network error of %s is an outage', async (_host, error) => {
  expect(await reading(error)).toBe('outage')
})

const selfCaused = new Error('no')
selfCaused.cause = selfCaused

it.each([
  ['a bug', new TypeError("Cannot read properties of undefined (reading 'fetch')")],
  ['a 500 that passes on a network error of the server', errorWith({ status: 500 }, 'fetch failed')],
  ...[
    'Failed to fetch',
    'Failed to fetch data',
    'Fetch failed with status 404',
    'Network error: 404',
    'Load failed',
  ].map((message) => [`the app's own Error("${message}")`, new Error(message)]),
  ['an error that is its own cause', selfCaused],
  ['a string', 'no'],
  ['a number', 404],
  ['an object with no prototype', Object.create(null)],
  [
    'an error whose fields are not what they seem',
    { status: 'failed', response: 7, headers: null, data: null, code: {} },
  ],
])('%s is retried, and is no outage', async (_name, error) => {
  expect(await reading(error)).toBe('retries')
})

it('511, 520 to 524 and 530 are outages, as 502 to 504 are, and no other status is', async () => {
  const outages = []
  for (let status = 500; status <= 530; status++)
    if ((await reading(httpError(status))) === 'outage') outages.push(status)
  expect(outages).toEqual([502, 503, 504, 511, 520, 521, 522, 523, 524, 530])
})

it.each([
  ['functions/unauthenticated', 'unauthenticated [401]', 'renews'],
  ['functions/unknown', 'unknown [502]', 'outage'],
  ['functions/internal', 'internal [500]', 'retries'],
  ['functions/not-found', 'No such dog', 'gives up'],
  ['permission-denied', 'Missing or insufficient permissions.', 'gives up'],
  ['resource-exhausted', 'Quota exceeded.', 'retries'],
])("Firebase's %s, with the message %j, is read by its status", async (code, message, expected) => {
  expect(await reading(firebaseError(code, message))).toBe(expected)
})

it("AWS's 400 for too many requests is retried, and its other 400s are not", async () => {
  const $metadata = { httpStatusCode: 400 }
  expect(await reading(errorWith({ name: 'ThrottlingException', $metadata }))).toBe('retries')
  expect(await reading(errorWith({ name: 'ValidationException', $metadata }))).toBe('gives up')
})

it.each(['NEXT_REDIRECT;replace;/login;307;', 'NEXT_HTTP_ERROR_FALLBACK;404', 'DYNAMIC_SERVER_USAGE'])(
  'an error with the digest %s goes to Next.js at once, whatever retry says',
  async (digest) => {
    expect(await reading(errorWith({ digest }))).toBe('gives up')
    expect(await reading(errorWith({ digest }), { options: { retry: () => true } })).toBe('gives up')
  },
)

it('a real error of a Next.js server, which also has a digest, is retried', async () => {
  expect(await reading(errorWith({ digest: '2738415' }))).toBe('retries')
})

it('an error with a list of issues is not retried', async () => {
  expect(await reading(errorWith({ issues: [{ message: 'Expected a name' }] }))).toBe('gives up')
  expect(await reading(errorWith({ issues: 3 }))).toBe('retries')
})

describe.each(['options', 'api', 'defaults'])('describeFailure among the %s', (place) => {
  const read = (error) => reading(error, { [place]: { describeFailure: (thrown) => thrown.facts } })

  it('is asked by retries, outages and authenticate', async () => {
    const readings = []
    for (const facts of [
      { status: 404 },
      { status: 401 },
      { status: 503 },
      { isNetwork: true },
      { retryAfter: 7000 },
    ])
      readings.push(await read({ facts }))
    expect(readings).toEqual(['gives up', 'renews', 'outage', 'outage', 'waits 7000'])
  })

  it('replaces the built-in reading, and leaves it to answer when it gives undefined', async () => {
    expect(await read(errorWith({ status: 503, facts: {} }))).toBe('retries')
    expect(await read(errorWith({ status: 503 }))).toBe('outage')
  })
})

it("a node's describeFailure comes before its connection's, and that before the store's", async () => {
  const saying = (status) => ({ describeFailure: () => ({ status }) })
  expect(await reading({}, { options: saying(404), api: saying(401), defaults: saying(503) })).toBe(
    'gives up',
  )
  expect(await reading({}, { api: saying(401), defaults: saying(503) })).toBe('renews')
})

it('one that throws is reported, and the built-in reading answers', async () => {
  const reports = captureReports()
  expect(await reading(httpError(404), { options: { describeFailure: (error) => error.data.facts } })).toBe(
    'gives up',
  )
  expect(reports[0]).toContain('TypeError')
})

it("effects and heartbeats take the store's describeFailure", async () => {
  const fail = vi.fn(() => Promise.reject({ isDown: true }))
  const store = makeStore(() => ({ api: connection({ heartbeat: fail }), save: effect(fail) }), {
    ...viaApi,
    describeFailure: ({ isDown }) => ({ isNetwork: isDown }),
  })
  store.now.save.trigger()
  await advance(10_000)
  expect(store.now.api.status).toBe('offline')
})
