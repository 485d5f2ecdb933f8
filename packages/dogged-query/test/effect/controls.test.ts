import { connection, effect, onQueryEvent, poll, query, queryFamily, resetQueries } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  httpError,
  makeStore,
  networkError,
  track,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

async function openKennel(options?, moreFields = {}) {
  const [read, write] = [byHand(), byHand()]
  const store = makeStore(() => ({
    add: effect(write, options),
    dogs: query(read, (state) => [state.add]),
    ...moreFields,
  }))
  store.now.dogs.watch()
  await advance()
  await read.last().resolve(['Rex'])
  const add = (name) => track(store.now.add.trigger(name))
  return { store, read, write, add }
}

const optimistic = (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name])

describe('onSettled', () => {
  it('runs after onSuccess or onError, with the result or the error, and before the promise settles', async () => {
    const log = []
    const refused = httpError(422)
    const { store, write } = await openKennel({
      onSuccess: () => log.push('success'),
      onError: () => log.push('error'),
      onSettled: (result, error, name, state) => log.push([result, error, name, state.add.isPending]),
    })
    store.now.add.trigger('Bo').then(() => log.push('resolved'))
    await write.last().resolve('saved')
    store.now.add.trigger('Cy').catch(() => log.push('rejected'))
    await write.last().reject(refused)
    expect(log).toEqual([
      'success',
      ['saved', undefined, 'Bo', false],
      'resolved',
      'error',
      [undefined, refused, 'Cy', false],
      'rejected',
    ])
  })

  it('runs though onSuccess throws, and what it throws changes no outcome', async () => {
    const reports = captureReports()
    const fail = (message) => () => {
      throw new Error(message)
    }
    const { write, add } = await openKennel({ onSuccess: fail('first'), onSettled: fail('second') })
    const call = add('Bo')
    await write.last().resolve('saved')
    expect([call.value, reports]).toEqual(['saved', ['Error: first', 'Error: second']])
  })
})

describe('awaitRefetch', () => {
  const awaiting = { awaitRefetch: true }

  it('keeps the call pending until what it made stale has loaded', async () => {
    const onSuccess = vi.fn()
    const { store, read, write, add } = await openKennel({ ...awaiting, onSuccess })
    const call = add('Bo')
    await write.last().resolve('saved')
    expect(onSuccess).toHaveBeenCalledOnce()
    expect([call.state, store.now.add]).toMatchObject(['pending', { status: 'loading', pending: ['Bo'] }])
    await read.last().resolve(['Rex', 'Bo'])
    expect([call.value, store.now.add]).toMatchObject([
      'saved',
      { status: 'success', value: 'saved', pending: [] },
    ])
  })

  it('waits for each entry in invalidates that is read, and for no other', async () => {
    const readDog = byHand()
    const invalidates = (_name, state) => [state.dog]
    const { store, read, write, add } = await openKennel(
      { ...awaiting, invalidates },
      { dog: queryFamily(readDog) },
    )
    for (const id of [1, 2, 3]) store.now.dog.at(id).setValue(id)
    for (const id of [1, 2]) store.now.dog.at(id).watch()
    const call = add('Bo')
    await write.last().resolve()
    await readDog.calls[1].resolve(2)
    await read.last().resolve([])
    expect(call.state).toBe('pending')
    await readDog.calls[0].resolve(1)
    expect([call.state, readDog.calls.length]).toEqual(['resolved', 2])
  })

  it('waits for a query that depends on the refetched value', async () => {
    const count = byHand()
    const { store, read, write, add } = await openKennel(awaiting, {
      count: query(count, (state) => [state.dogs]),
    })
    store.now.count.watch()
    await advance()
    await count.last().resolve(1)
    const call = add('Bo')
    await write.last().resolve()
    await read.last().resolve(['Rex', 'Bo'])
    expect(call.state).toBe('pending')
    await count.last().resolve(2)
    expect(call.state).toBe('resolved')
  })

  it('does not wait for a query that something else has made stale since', async () => {
    const { store, read, write, add } = await openKennel(awaiting, { news: query(byHand()) })
    store.now.news.watch()
    const call = add('Bo')
    await write.last().resolve()
    store.now.news.markStale()
    await read.last().resolve(['Rex', 'Bo'])
    expect(call.state).toBe('resolved')
  })

  it('does not wait for the next news of a poll', async () => {
    const listen = byHand()
    const { store, read, write, add } = await openKennel(awaiting, {
      feed: poll(listen, (state) => [state.add]),
    })
    store.now.feed.watch()
    await advance()
    await listen.last().resolve('first')
    const call = add('Bo')
    await write.last().resolve()
    await read.last().resolve([])
    expect(call.state).toBe('resolved')
  })

  it.each([
    ['the refetch fails', ({ read }) => read.last().reject(httpError(404))],
    ['the refetch is cancelled', ({ store }) => store.now.dogs.cancel()],
    ['the value is set', ({ store }) => store.now.dogs.setValue([])],
    ['the user logs out', ({ store }) => resetQueries(store)],
    ['cancel() is called', ({ store }) => store.now.add.cancel()],
  ])('gives the result all the same when %s', async (_name, end) => {
    const kennel = await openKennel(awaiting)
    const call = kennel.add('Bo')
    await kennel.write.last().resolve('saved')
    end(kennel)
    await advance()
    expect([call.value, kennel.store.now.add.isPending]).toEqual(['saved', false])
  })

  it('does not wait for a reply that a later, blocked write holds up', async () => {
    const { read, write, add } = await openKennel({
      ...awaiting,
      optimistic,
      retry: 9,
      retryDelay: () => 60_000,
    })
    const [first] = [add('Bo'), add('Cy')]
    await write.calls[0].resolve('saved')
    await write.calls[1].reject(httpError(500))
    await read.last().resolve(['Rex', 'Bo'])
    expect(first.value).toBe('saved')
  })

  it('does not hold up the next serial call, and does not keep a failed call pending', async () => {
    const { write, add } = await openKennel({ ...awaiting, serial: true })
    const calls = [add('Bo'), add('Cy')]
    await write.last().resolve()
    await write.last().reject(httpError(422))
    expect([write.inputs(), calls.map(({ state }) => state)]).toEqual([
      ['Bo', 'Cy'],
      ['pending', 'rejected'],
    ])
  })
})

describe('cancel()', () => {
  it('aborts the calls, undoes their changes at once, and is no error', async () => {
    const [onError, onSettled, events] = [vi.fn(), vi.fn(), []]
    const { store, write, add } = await openKennel({ optimistic, onError, onSettled })
    onQueryEvent(store, ({ kind, type }) => kind === 'effect' && events.push(type))
    const calls = [add('Bo'), add('Cy')]
    write.last().reportProgress(0.5)
    store.now.add.cancel()
    expect(store.now.dogs.value).toEqual(['Rex'])
    expect(store.now.add).toMatchObject({
      status: 'idle',
      error: undefined,
      pending: [],
      progress: undefined,
    })
    await write.last().resolve('too late')
    expect(write.calls.map(({ signal }) => signal.aborted)).toEqual([true, true])
    expect(calls.map(({ error }) => error.name)).toEqual(['AbortError', 'AbortError'])
    expect([events, onError.mock.calls, onSettled.mock.calls]).toEqual([
      ['start', 'start', 'drop', 'drop'],
      [],
      [],
    ])
  })

  it('refetches what a call that was sent may have changed, once', async () => {
    const { store, read, add } = await openKennel()
    add('Bo')
    add('Cy')
    store.now.add.cancel()
    await advance()
    expect(read.calls).toHaveLength(2)
  })

  it('ends a wait for a retry and a serial queue, and the next call goes', async () => {
    const { store, write, add } = await openKennel({ serial: true, retry: 3, retryDelay: () => 1000 })
    add('Al')
    add('Bo')
    await write.last().reject(httpError(500))
    store.now.add.cancel()
    add('Cy')
    await advance(10_000)
    expect(write.inputs()).toEqual(['Al', 'Cy'])
  })

  it('drops a call that waits for its connection, which then refetches nothing', async () => {
    const [write, invalidates] = [byHand(), vi.fn()]
    const store = makeStore(
      () => ({
        api: connection({ retryIntervals: [1000], heartbeat: () => Promise.reject(networkError()) }),
        ping: query(() => Promise.reject(networkError())),
        add: effect(write, { invalidates }),
      }),
      viaApi,
    )
    store.now.ping.watch()
    await advance()
    store.now.add.trigger('Bo')
    expect(store.now.add.status).toBe('paused')
    store.now.add.cancel()
    await advance(10_000)
    expect([write.calls, invalidates.mock.calls]).toEqual([[], []])
  })

  it("leaves the last call's outcome alone when nothing is pending", async () => {
    const { store, write, add } = await openKennel()
    add('Bo')
    await write.last().resolve('saved')
    store.now.add.cancel()
    expect(store.now.add).toMatchObject({ status: 'success', value: 'saved' })
  })
})

describe('progress, attempt and lastFailure', () => {
  it('follow the latest call through its retries', async () => {
    const { store, write, add } = await openKennel({ retry: 2, retryDelay: () => 1000 })
    const [first, second] = [httpError(500), httpError(507)]
    add('Bo')
    expect(store.now.add).toMatchObject({ progress: undefined, attempt: 0, lastFailure: undefined })
    write.last().reportProgress(0.4)
    await advance()
    expect(store.now.add.progress).toBe(0.4)
    await write.last().reject(first)
    expect(store.now.add).toMatchObject({
      status: 'retrying',
      attempt: 1,
      lastFailure: first,
      error: undefined,
    })
    await advance(1000)
    expect([store.now.add.progress, write.last().attempt]).toEqual([undefined, 1])
    await write.last().reject(second)
    expect(store.now.add).toMatchObject({ attempt: 2, lastFailure: second })
    store.now.add.retryNow()
    await advance()
    await write.last().resolve()
    expect(store.now.add).toMatchObject({ status: 'success', attempt: 0, lastFailure: undefined })
  })

  it('ignore reports of an earlier call, of an attempt that has timed out, and of a call that has ended', async () => {
    const { store, write, add } = await openKennel({ retry: 1, timeout: 1000 })
    add('Al')
    await advance(500)
    add('Bo')
    await advance(1000)
    write.last().reportProgress(0.1)
    for (const earlier of write.calls.slice(0, -1)) earlier.reportProgress(0.9)
    await write.last().resolve()
    write.last().reportProgress(0.8)
    await advance()
    expect(store.now.add.progress).toBe(0.1)
  })

  it('say why a queued call is held up', async () => {
    const { store, write, add } = await openKennel({ serial: true, retry: 1, retryDelay: () => 1000 })
    add('Al')
    add('Bo')
    await write.last().reject(httpError(500))
    expect(store.now.add).toMatchObject({ attempt: 0, lastFailure: { status: 500 } })
  })
})
