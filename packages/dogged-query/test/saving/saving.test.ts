import { disposeQueries, hydrate, poll, queries, query } from 'dogged-query'
import { saveQueries } from 'dogged-query/saving'
import { describe, expect, test, vi } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { advance, flush, START, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { manual } from '../support/fetchers'
import { track } from '../support/promises'
import { createStorage } from '../support/storage'
import { storeOf } from '../support/store'
import { createDevice, settle } from './device'

withFakeClock()

const DAY = 86_400_000

describe.each([0, 40])('with a storage that takes %i ms', (latency) => {
  test('a saved value shows with its age, is stale however long staleTime is, and gives way to the next', async () => {
    const device = createDevice({ latency })
    await device.visit()
    const page = await device.offline({ queryOptions: { staleTime: Infinity, initialValue: 'seed' } })
    expect(page.now.inbox).toMatchObject({ value: 'inbox 1 for ann', updatedAt: START, status: 'success' })
    Object.assign(device.server, { isUp: true, edition: 2 })
    page.now.inbox.watch()
    await settle()
    expect([page.now.inbox.value, page.read.calls.length]).toEqual(['inbox 2 for ann', 1])
    expect((await device.offline()).now.inbox.value).toBe('inbox 2 for ann')
  })

  test('a reply that comes before the storage has answered stays, and stays fresh', async () => {
    const device = createDevice({ latency })
    await device.visit()
    device.server.edition = 2
    const page = await device.visit()
    expect([page.now.inbox.value, page.read.calls.length]).toEqual(['inbox 2 for ann', 1])
  })

  test('families, pages and fields that are bound later come back too', async () => {
    const device = createDevice({ latency })
    const first = device.open()
    await Promise.all([first.now.letter.at(7).load(), first.now.feed.load(), first.late().load(), settle()])
    await first.now.feed.loadNext()
    await settle()
    const page = await device.offline()
    expect(page.now.letter.entries().map(([key, { value }]) => [key, value])).toEqual([
      [7, 'letter 7 1 for ann'],
    ])
    expect(page.now.feed).toMatchObject({ value: ['page 1 1 for ann', 'page 2 1 for ann'], hasNext: true })
    expect(page.late().value).toBe('late 1 for ann')
  })

  test('a list that is needed at once refreshes all its saved pages', async () => {
    const device = createDevice({ latency })
    const first = device.open()
    first.now.feed.watch()
    await settle()
    await first.now.feed.loadNext()
    await settle()
    device.server.edition = 2
    const page = device.open()
    page.now.feed.watch()
    await settle()
    expect(page.now.feed.value).toEqual(['page 1 2 for ann', 'page 2 2 for ann'])
  })

  test('a poll that is needed at once goes on from its saved value', async () => {
    const { storage } = createDevice({ latency })
    const fetcher = manual()
    for (const reply of ['first', 'second']) {
      const store = storeOf(() => ({ news: poll(fetcher) }), { owner: () => 'everyone' })
      saveQueries(store, { name: 'news', storage })
      store.getState().news.watch()
      await settle()
      expect(fetcher.last.context.previous).toBe(reply === 'first' ? undefined : 'first')
      fetcher.last.resolve(reply)
      await settle()
      disposeQueries(store)
    }
  })

  test('restored resolves when the saved values show', async () => {
    const device = createDevice({ latency })
    await device.visit()
    const page = device.open()
    const shown = track(page.restored.then(() => page.now.inbox.value))
    await settle()
    expect(shown.value).toBe('inbox 1 for ann')
  })

  test.each([0, 5000])(
    'an entry that a gcTime of %i has dropped comes back when it is next needed',
    async (gcTime) => {
      const device = createDevice({ latency })
      const page = device.open({ queryOptions: { gcTime } })
      await settle()
      await page.now.letter.at(7).load()
      await advance(gcTime + 1)
      expect(page.now.letter.entries()).toEqual([])
      device.server.isUp = false
      page.now.letter.at(7).watch()
      await settle()
      expect(page.now.letter.at(7).value).toBe('letter 7 1 for ann')
    },
  )

  test('reset() drops the saved value too, and only that one', async () => {
    const device = createDevice({ latency })
    const page = device.open()
    for (const id of [7, 17]) await page.now.letter.at(id).load()
    await settle()
    page.now.letter.at(7).reset()
    await settle()
    expect([page.now.letter.at(7).value, device.holds('letter 7'), device.holds('letter 17')]).toEqual([
      undefined,
      false,
      true,
    ])
  })

  test('a reset() before the storage has been read keeps the saved value from arriving', async () => {
    const device = createDevice({ latency })
    await device.visit()
    const page = device.open()
    await flush()
    page.now.inbox.reset()
    await settle()
    expect([page.now.inbox.value, device.holds('inbox')]).toEqual([undefined, false])
  })

  test('of two tabs, the newer value of a key stays, whichever saves last', async () => {
    const device = createDevice({ latency })
    const [first, second] = [device.open(), device.open()]
    await settle()
    first.now.letter.at(1).setValue('only in the first')
    first.now.inbox.setValue('older')
    await advance(10)
    second.now.inbox.setValue('newer')
    second.freeze()
    await settle()
    const page = await device.offline()
    expect([page.now.inbox.value, page.now.letter.at(1).value]).toEqual(['newer', 'only in the first'])
  })
})

test('Dates, Maps, Sets and bigints come back as they were', async () => {
  const device = createDevice()
  const value = { at: new Date(START), tags: new Set(['a']), counts: new Map([[1n, undefined]]) }
  device.open().now.inbox.setValue(value)
  await settle()
  expect((await device.offline()).now.inbox.value).toStrictEqual(value)
})

test('a value that would come back different is not saved, with one warning, and the rest is', async () => {
  const warnings = captureConsole('warn')
  const device = createDevice()
  const page = await device.visit()
  for (const id of [1, 2]) {
    page.now.letter.at(id).setValue({ link: new URL('https://example.com') })
    page.now.inbox.setValue(`edit ${id}`)
    await settle()
  }
  expect(warnings).toEqual([expect.stringMatching(/"letter" is not saved.*an instance of URL/)])
  expect([device.holds('example.com'), device.holds('edit 2')]).toEqual([false, true])
})

describe('what is written', () => {
  test('one new reply writes one entry, and a keystroke only the plain fields', async () => {
    const device = createDevice()
    const first = device.open()
    for (let id = 0; id < 50; id++) first.now.letter.at(id).setValue('.'.repeat(100_000))
    await settle()
    device.storage.log.length = 0
    const page = device.open()
    await settle()
    page.store.setState({ draft: 'D' })
    await settle()
    expect(device.writes()).toEqual([])
    expect(device.local.getItem('mail')).toBe('{"state":{"userId":"ann","draft":"D"},"version":0}')
    await page.now.letter.at(7).trigger()
    await settle()
    expect(device.writes()).toEqual([expect.stringContaining('"letter","[]\\n7"')])
  })

  test('a pending change is not saved, and one that has succeeded is', async () => {
    const device = createDevice()
    const page = await device.visit()
    device.storage.log.length = 0
    page.now.send.trigger('hello')
    await settle()
    expect([page.now.inbox.value, device.writes()]).toEqual(['inbox 1 for ann, hello', []])
    page.send.last.resolve()
    await settle()
    expect((await device.offline()).now.inbox.value).toBe('inbox 1 for ann, hello')
  })

  test('going stale, loading and an initialValue write nothing', async () => {
    const device = createDevice()
    const page = await device.visit()
    device.storage.log.length = 0
    device.server.isUp = false
    page.now.inbox.markStale()
    device.open({ userId: 'bob', queryOptions: { initialValue: 'seed' } })
    await settle()
    expect(device.writes()).toEqual([])
  })

  test('a value that never stops changing is written four times a second', async () => {
    const device = createDevice()
    const page = device.open()
    for (let count = 1; count <= 100; count++) {
      page.now.inbox.setValue(`count ${count}`)
      await advance(10)
    }
    expect([device.writes().length, device.holds('count 100')]).toEqual([4, true])
  })

  test('a page that is left writes in that tick', async () => {
    const device = createDevice()
    const page = await device.visit()
    page.now.inbox.setValue('last words')
    page.freeze()
    expect(device.holds('last words')).toBe(true)
  })

  test('values from before saveQueries was called are saved', async () => {
    const storage = createStorage()
    const store = storeOf(() => ({ dogs: query(async () => 'fetched') }), { owner: () => 'everyone' })
    hydrate(store, { dogs: { doggedQuery: 1, entries: [{ key: '[]', value: 'served', updatedAt: START }] } })
    saveQueries(store, { name: 'kennel', storage })
    await settle()
    expect([...storage.texts.values()]).toEqual([expect.stringContaining('served')])
  })

  test.each([
    ['stop()', (page) => page.stop()],
    ['disposeQueries', (page) => disposeQueries(page.store)],
  ])('%s writes what is unsaved, and nothing after that', async (_name, stop) => {
    const device = createDevice()
    const page = await device.visit()
    page.now.inbox.setValue('before')
    stop(page)
    page.now.inbox.setValue('after')
    await settle()
    expect([device.holds('before'), device.holds('after'), device.browser.channels.size]).toEqual([
      true,
      false,
      0,
    ])
    disposeQueries(page.store)
    expect(vi.getTimerCount()).toBe(0)
  })
})

describe('an entry leaves the storage', () => {
  test.each([
    ['after 7 days', {}, 7 * DAY, false],
    ['not before that', {}, 6 * DAY, true],
    ['after maxAge', { maxAge: DAY }, DAY, false],
    ['under another version', { version: 2 }, 0, false],
    ['when the filter no longer picks it', { filter: ({ name }) => name !== 'inbox' }, 0, false],
  ])('%s', async (_name, saving, wait, isKept) => {
    const device = createDevice()
    disposeQueries((await device.visit()).store)
    await advance(wait)
    const page = await device.offline({ saving })
    expect([page.now.inbox.value !== undefined, device.holds('inbox')]).toEqual([isKept, isKept])
  })

  function withRoomFor(device, count: number) {
    const { texts } = device.storage
    const { set } = device.storage
    device.storage.set = async (key, text) => {
      const others = [...texts].filter(([other]) => other !== key).map(([, stored]) => stored)
      if ([...others, text].join('').length > count * 10_500) throw new DOMException('', 'QuotaExceededError')
      return set(key, text)
    }
  }

  test('oldest first when the storage is full, also what an earlier page saved', async () => {
    const device = createDevice()
    withRoomFor(device, 3)
    for (const ids of [[1, 2, 3], [4], [5]]) {
      const page = device.open()
      for (const id of ids) {
        page.now.letter.at(id).setValue('.'.repeat(10_000))
        await settle()
      }
    }
    const keys = (await device.offline()).now.letter.entries().map(([key]) => key)
    expect(keys.sort()).toEqual([3, 4, 5])
  })

  test('but not for a value that could never fit', async () => {
    const warnings = captureConsole('warn')
    const device = createDevice()
    withRoomFor(device, 3)
    const page = await device.visit()
    page.now.letter.at(1).setValue('.'.repeat(100_000))
    page.now.letter.at(2).setValue('small')
    await settle()
    expect([device.holds('inbox'), device.holds('small'), warnings.length]).toEqual([true, true, 1])
  })
})

test('a filter sees the name and the key of each entry', async () => {
  const device = createDevice()
  const page = await device.visit({
    saving: { filter: ({ name, key }) => name === 'letter' && key.id === 1 },
  })
  for (const id of [1, 2]) page.now.letter.at({ id }).setValue(`letter ${id}`)
  await settle()
  expect(['inbox', 'letter 1', 'letter 2'].map(device.holds)).toEqual([false, true, false])
})

test("what else the storage holds is left alone, another name's entries too", async () => {
  const device = createDevice()
  device.storage.texts.set('settings', 'dark')
  await device.visit({ saving: { name: 'mail:archive' } })
  device.open().logOut()
  await settle()
  expect([device.holds('dark'), device.holds('inbox')]).toEqual([true, true])
})

describe('a bad storage stops no query', () => {
  test.each(['entries', 'get', 'set'])('when %s fails, which costs one warning', async (failing) => {
    const warnings = captureConsole('warn')
    const device = createDevice()
    device.storage.fault = (method) => method === failing && new Error('Denied')
    const page = await device.visit()
    await page.restored
    await page.now.letter.at(1).load()
    await settle()
    expect([page.now.inbox.value, warnings]).toEqual(['inbox 1 for ann', [expect.stringContaining('Denied')]])
    device.storage.fault = undefined
    page.now.inbox.setValue('mended')
    await settle()
    expect(device.holds('mended')).toBe(true)
  })

  test('when it never answers, and restored waits 10 s', async () => {
    const device = createDevice({ latency: DAY })
    const page = await device.visit()
    const restored = track(page.restored)
    page.now.feed.watch()
    await advance(1000)
    expect([page.now.inbox.value, page.now.feed.value]).toEqual(['inbox 1 for ann', ['page 1 1 for ann']])
    await advance(7999)
    expect(restored.state).toBe('pending')
    await advance(1)
    expect(restored.state).toBe('resolved')
  })

  test.each([
    ['cut short', (text) => text.slice(0, -9)],
    ['of a later format', (text) => text.replace('"doggedQuery":2', '"doggedQuery":3')],
    ['of the wrong shape', (text) => text.replace('"readings":[', '"readings":[null,')],
  ])('when an item is %s, which is deleted', async (_name, damage) => {
    const device = createDevice()
    const first = await device.visit()
    await first.now.letter.at(1).load()
    await settle()
    const [key, text] = [...device.storage.texts].find(([key]) => key.includes('inbox'))
    device.storage.texts.set(key, damage(text))
    const page = await device.offline()
    expect([page.now.inbox.value, page.now.letter.at(1).value]).toEqual([undefined, 'letter 1 1 for ann'])
    expect(device.storage.texts.has(key)).toBe(false)
  })
})

test('on a server it does nothing, unless it is given a storage', async () => {
  const store = storeOf(() => ({ dogs: query(async () => 'Rex') }), { owner: () => 'everyone' })
  await saveQueries(store, { name: 'kennel' }).restored
  expect(vi.getTimerCount()).toBe(0)
})

test.each([
  [{ name: 'kennel' }, undefined, /Add \{ owner/],
  [{ name: '' }, () => 'ann', /needs a name/],
  [{ name: 'kennel', maxAge: -1 }, () => 'ann', /maxAge must be a number from 0 up/],
  [
    { name: 'kennel', storage: { entries() {}, set() {}, del() {} } },
    () => 'ann',
    /storage.get must be a function/,
  ],
])('set-up with %j throws, and says what is wrong', (options, owner, message) => {
  const store = createStore(queries(() => ({}), { owner }))
  expect(() => saveQueries(store, options as never)).toThrow(message)
})
