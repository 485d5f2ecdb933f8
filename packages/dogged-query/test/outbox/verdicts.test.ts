import { SchemaError } from 'dogged-query'
import { beforeEach, describe, expect, it } from 'vitest'
import { advance, httpError, networkError, START, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createShelter, never } from './shelter.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const MINUTE = 60_000
const HOUR = 3_600_000

/** Queues Bo, whom the server always fails with `error`, and then Cy. */
async function boFailsWith(error, options?) {
  const shelter = createShelter()
  shelter.server.fault = (name) => name === 'Bo' && error
  const tab = shelter.open(options)
  const [bo] = await tab.add('Bo', 'Cy')
  return { ...shelter, tab, bo }
}

describe('a stored call is refused and deleted', () => {
  it.each([400, 404, 405, 409, 410, 412, 413, 415, 422])('by a %i to its first try', async (status) => {
    const { server, storage, tab, bo } = await boFailsWith(httpError(status))
    await advance(MINUTE)
    expect(server.names()).toEqual(['Bo', 'Cy'])
    expect(bo.error.status).toBe(status)
    expect([storage.size(), tab.parked(), tab.now.dogs.value]).toEqual([0, [], ['Rex', 'Cy']])
  })

  it('by a 422 that follows an outage and a 500', async () => {
    const { server, storage, open } = createShelter()
    server.failNext(networkError(), httpError(500), httpError(422))
    const [bo] = await open().add('Bo')
    await advance(MINUTE)
    expect([bo.error.status, storage.size()]).toEqual([422, 0])
  })

  it.each([
    ['a 429', httpError(429)],
    ['a 401 that authenticate cured', httpError(401)],
    ['a 500', httpError(500)],
  ])('by a 409 after %s, since no try of it can still be running', async (_name, error) => {
    const { server, storage, open } = createShelter()
    server.failNext(error, httpError(409))
    const [bo] = await open({ api: { authenticate() {} } }).add('Bo')
    await advance(MINUTE)
    expect([server.names(), bo.error.status, storage.size()]).toEqual([['Bo', 'Bo'], 409, 0])
  })

  it('by a 409 to the first try that another tab makes for it', async () => {
    const { server, storage, open } = createShelter({ latency: 100 })
    server.fault = (name) => name === 'Bo' && httpError(409)
    const [sender, maker] = [open(), open()]
    await sender.add('Al')
    const [bo] = await maker.add('Bo')
    await advance(MINUTE)
    expect(server.requests.map(({ tab }) => tab)).toEqual([0, 0])
    expect([bo.error.status, storage.size()]).toEqual([409, 0])
  })

  it("by a 4xx that only the app's describeFailure can read, whatever that makes of a missing Retry-After", async () => {
    const describeFailure = ({ code }) => ({ status: code, retryAfter: Number(null) })
    const { storage, bo } = await boFailsWith({ code: 422 }, { describeFailure })
    await advance(MINUTE)
    expect([bo.state, storage.size()]).toEqual(['rejected', 0])
  })
})

describe('a stored call is parked, since it may not have been refused,', () => {
  it.each([402, 403, 407, 419, 421, 451])('at once for a %i', async (status) => {
    const { server, tab, bo } = await boFailsWith(httpError(status))
    expect([server.names(), tab.parked(), bo.error.status]).toEqual([['Bo', 'Cy'], ['Bo'], status])
  })

  it('at once for a redirect', async () => {
    const { server, tab } = await boFailsWith(
      Object.assign(new Error('Redirected'), { name: 'RedirectError' }),
    )
    expect([server.names(), tab.parked()]).toEqual([['Bo', 'Cy'], ['Bo']])
  })

  it('for a refusal behind a parked call, which it may have needed', async () => {
    const { server, open } = createShelter()
    server.failNext(httpError(500), httpError(404))
    const tab = open({ retry: false })
    await tab.add('Bo', 'Cy')
    expect(tab.parked()).toEqual(['Bo', 'Cy'])
    for (const call of tab.now.add.parked.slice().reverse()) call.retry()
    await advance(100)
    expect(server.dogs).toEqual(['Rex', 'Bo', 'Cy'])
  })
})

describe('a stored call waits, with those behind it,', () => {
  it.each([
    ['a network error', networkError()],
    ...[429, 502, 503, 504, 511, 520, 521, 522, 523, 524, 530].map((status) => [
      `a ${status}`,
      httpError(status),
    ]),
    ['a 500 with a Retry-After', httpError(500, { 'retry-after': '20' })],
    ['a 403 with a Retry-After', httpError(403, { 'retry-after': '20' })],
    ['a 403 with a Retry-After of 0', httpError(403, { 'retry-after': '0' })],
    [
      'a 413 with a Retry-After that has passed',
      httpError(413, { 'retry-after': new Date(0).toUTCString() }),
    ],
  ])('for as long as it meets %s, even with retry: false', async (_name, error) => {
    const { server, storage, tab, bo } = await boFailsWith(error, { retry: false })
    await advance(6 * MINUTE)
    expect(new Set(server.names())).toEqual(new Set(['Bo']))
    expect(server.requests.length).toBeLessThan(130)
    expect([bo.state, storage.inputs(), tab.now.add.lastFailure]).toEqual(['pending', ['Bo', 'Cy'], error])
    server.fault = undefined
    await advance(MINUTE)
    expect([tab.told, storage.size()]).toEqual([['saved Bo', 'saved Cy'], 0])
  })

  describe.each([429, 503, 500, 409])('after a %i', (status) => {
    it.each([
      ['7 seconds', 7000],
      ['an hour', HOUR],
      ['40 days', 960 * HOUR],
    ])('for a Retry-After of %s', async (_name, wait) => {
      const { server, open } = createShelter()
      server.failNext(httpError(status, { 'retry-after': `${wait / 1000}` }))
      await open().add('Bo', 'Cy')
      await advance(wait + MINUTE)
      expect(server.times().map((at) => Math.round(at / 100) * 100)).toEqual([0, wait, wait])
    })

    it.each([
      ['ahead of', HOUR],
      ['behind', -HOUR],
    ])('for a date, measured by the clock of a server that is %s ours', async (_name, lead) => {
      const { server, open } = createShelter()
      const date = (later) => new Date(START + lead + later).toUTCString()
      server.failNext(httpError(status, { date: date(0), 'retry-after': date(10 * MINUTE) }))
      await open().add('Bo')
      await advance(2 * HOUR)
      expect(server.times()).toEqual([0, expect.closeTo(10 * MINUTE, -1)])
    })

    it.each(['add', 'api'])('until %s.retryNow() is called, in its own tab or another', async (field) => {
      const { server, open } = createShelter()
      const busy = httpError(status, { 'retry-after': '3600' })
      server.failNext(busy, busy)
      const [sender, other] = [open(), open()]
      await sender.add('Bo')
      await advance(1000)
      sender.now[field].retryNow()
      await advance(10)
      expect(server.names()).toEqual(['Bo', 'Bo'])
      other.now[field].retryNow()
      await advance(10)
      expect(server.dogs).toEqual(['Rex', 'Bo'])
    })
  })

  it('for its Retry-After, though the session is renewed and a new call is made meanwhile', async () => {
    const { server, open } = createShelter()
    server.failNext(httpError(429, { 'retry-after': '3600' }))
    const tab = open({ api: { authenticate: () => (server.readFault = undefined) } })
    await tab.add('Bo')
    server.readFault = () => httpError(401)
    tab.now.dogs.trigger()
    await tab.add('Cy')
    await advance(MINUTE)
    expect([server.reads.length, server.names()]).toEqual([2, ['Bo']])
  })

  it('but not for a tab whose connection has stopped, once another is opened', async () => {
    const { server, open } = createShelter()
    server.fault = networkError
    const first = open({ api: { maxRetries: 1 } })
    await first.add('Bo')
    await advance(MINUTE)
    expect(first.now.api.status).toBe('stopped')
    server.fault = undefined
    open()
    await advance(1000)
    expect(server.dogs).toEqual(['Rex', 'Bo'])
  })
})

describe('a stored call spends its retries and is parked, and the queue goes on,', () => {
  it.each([
    ...[408, 425, 500, 501, 507, 599, 302].map((status) => [`a ${status}`, httpError(status), 6]),
    ['an error of unknown shape', { oops: true }, 6],
    ['a thrown string', 'no', 6],
    ['a bug', new TypeError('x is not a function'), 6],
    ['an abort of the app', new DOMException('Aborted', 'AbortError'), 6],
    ["Connect's canceled", Object.assign(new Error('canceled'), { name: 'ConnectError', code: 1 }), 6],
    ['a reply that fails its schema', new SchemaError('http://kennel.test', []), 1],
  ])('for %s', async (_name, error, tries) => {
    const { server, stored, tab, bo } = await boFailsWith(error)
    await advance(MINUTE)
    expect(server.names()).toEqual([...Array(tries).fill('Bo'), 'Cy'])
    expect(bo.error).toBe(error)
    expect(tab.now.add.parked).toMatchObject([{ input: 'Bo', error }])
    expect([tab.now.add.pending, tab.now.dogs.value]).toEqual([[], ['Rex', 'Cy']])
    expect(stored()).toMatchObject([{ input: 'Bo' }])
  })

  it('for a 4xx that its retry option accepts', async () => {
    const retry = (attempt, error) => error.status === 423 && attempt < 2
    const { server, tab } = await boFailsWith(httpError(423), { retry })
    await advance(MINUTE)
    expect([server.names(), tab.parked()]).toEqual([['Bo', 'Bo', 'Bo', 'Cy'], ['Bo']])
  })

  it.each([false, 0, () => false])('at once for a 500, with retry: %s', async (retry) => {
    const { server, tab } = await boFailsWith(httpError(500), { retry })
    expect([server.names(), tab.parked()]).toEqual([['Bo', 'Cy'], ['Bo']])
  })

  it('for a connection option that gives no connection', async () => {
    const { tab } = await boFailsWith(undefined, { connection: (state) => state.user })
    expect(tab.parked()).toEqual(['Bo', 'Cy'])
  })
})

describe('a 409 is no refusal when a try has just gone unanswered:', () => {
  const stillRunning = httpError(409)

  it.each([
    ['a lost reply', networkError()],
    ['a 504', httpError(504)],
  ])('after %s', async (_name, error) => {
    const { server, open } = createShelter()
    server.failNext(error, stillRunning, stillRunning)
    const tab = open()
    await tab.add('Bo')
    await advance(MINUTE)
    expect(tab.told).toEqual(['saved Bo'])
  })

  it('after a timeout', async () => {
    const { server, open } = createShelter()
    server.failNext(never(), stillRunning)
    const tab = open({ timeout: 1000 })
    await tab.add('Bo')
    await advance(MINUTE)
    expect(tab.told).toEqual(['saved Bo'])
  })

  it('after a reload, and it is parked if the 409s go on', async () => {
    const { server, open } = createShelter()
    server.fault = never
    const before = open()
    await before.add('Bo')
    await before.close()
    server.fault = () => stillRunning
    const after = open()
    await advance(MINUTE)
    expect([server.requests.length, after.parked()]).toEqual([7, ['Bo']])
  })

  it('after the tab that was sending it has closed', async () => {
    const { server, open } = createShelter()
    server.failNext(never(), stillRunning)
    const [first, second] = [open(), open()]
    await first.add('Bo')
    await first.close()
    await advance(MINUTE)
    expect(second.told).toEqual(['saved Bo'])
  })

  it("and the app's retry has the last word on sending it again", async () => {
    const { server, open } = createShelter()
    server.failNext(networkError(), stillRunning)
    const tab = open({ retry: (_attempt, error) => error.status !== 409 })
    await tab.add('Bo')
    await advance(MINUTE)
    expect([server.names(), tab.parked()]).toEqual([['Bo', 'Bo'], ['Bo']])
  })

  it('but it is one once 30 s have passed, and for a call that only waited behind that try', async () => {
    const { server, storage, open } = createShelter()
    server.fault = networkError
    const before = open()
    await before.add('Bo', 'Cy')
    await before.close()
    await advance(30_000)
    server.fault = () => stillRunning
    const after = open()
    await advance(100)
    expect([after.told, storage.size()]).toEqual([['Bo: 409', 'Cy: 409'], 0])
  })
})

it.each([
  ['an outage', httpError(503), ['Rex', 'Bo', 'Cy']],
  ['a 401', httpError(401), ['Rex', 'Bo', 'Cy']],
  ['a 429', httpError(429, { 'retry-after': '3600' }), ['Rex', 'Bo', 'Cy']],
  // The first value may have the call that is in flight, and so shows without its change.
  ['a server that never answers', never(), ['Rex', 'Cy']],
])('a write that is blocked by %s leaves no reader with nothing to show', async (_name, fault, value) => {
  const { server, open } = createShelter()
  server.fault = () => fault
  const before = open()
  await before.add('Bo', 'Cy')
  await before.close()
  const tabs = [open(), open()]
  for (const tab of tabs) tab.now.dogs.reset()
  await advance(6000)
  for (const tab of tabs) expect(tab.now.dogs).toMatchObject({ isLoading: false, value })
})
