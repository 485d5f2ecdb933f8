import { bindFields, disposeQueries, field, infiniteQuery, queryFamily, resetQueries } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import { advance, captureReports, START, sleep, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createStorage, persistedStore, valuesIn } from './storage.js'

withFakeClock()

const DAY = 86_400_000
const settle = () => advance(2000)

describe.each([
  ['sync', 0],
  ['async', 100],
])('on %s storage', (_kind, delay) => {
  /** A mail app, with any number of tabs on one storage. */
  function createOrigin() {
    const storage = createStorage(null, delay)
    let fetches = 0
    const fetchLetter = async (id) => `letter ${id}.${++fetches}`
    async function open({ fields = {}, queryOptions = {}, ...options } = {}) {
      const store = persistedStore(
        () => ({
          token: null,
          theme: 'light',
          letter: queryFamily(fetchLetter, undefined, queryOptions),
          ...fields,
        }),
        storage,
        options,
      )
      await settle()
      return store
    }
    const letters = () => valuesIn(storage.state().letter).sort()
    return { storage, open, letters }
  }

  async function load(store, id) {
    store.now.letter.at(id).trigger()
    await settle()
  }

  async function set(store, fields) {
    store.setState(fields)
    await settle()
  }

  it('plain fields are still saved, and a logout still empties it, once the queries have been disposed of', async () => {
    const { storage, open } = createOrigin()
    const store = await open()
    await load(store, 'secret')
    disposeQueries(store)
    await set(store, { theme: 'dark' })
    expect(storage.state().theme).toBe('dark')
    resetQueries(store)
    await settle()
    expect(storage.text).not.toContain('secret')
  })

  describe('a save that the library causes', () => {
    it('changes no plain field that another tab has set, removed or added', async () => {
      const { storage, open } = createOrigin()
      const first = await open()
      await set(first, { token: 'ann' })
      const second = await open()
      await set(first, { token: undefined, theme: 'dark', draft: 'Dear Bo' })
      await load(second, 1)
      expect(storage.state()).toEqual({ theme: 'dark', draft: 'Dear Bo', letter: expect.anything() })
    })

    it('changes none after a first read that failed', async () => {
      captureReports()
      const { storage, open, letters } = createOrigin()
      await set(await open(), { token: 'ann' })
      vi.spyOn(storage, 'getItem').mockImplementationOnce(() => {
        if (delay) return Promise.reject(new Error('The disk is busy'))
        throw new Error('The disk is busy')
      })
      await load(await open(), 1)
      expect([storage.state().token, letters()]).toEqual(['ann', ['letter 1.1']])
    })

    it('waits for a storage that cannot be read just now, and leaves what other tabs saved', async () => {
      const reports = captureReports()
      const { storage, open, letters } = createOrigin()
      const [first, second] = [await open(), await open()]
      await load(second, 1)
      await set(first, { token: 'ann' })
      await load(first, 2)
      vi.spyOn(storage, 'getItem').mockImplementationOnce(() => {
        throw new Error('The disk is busy')
      })
      await load(second, 3)
      await load(second, 4)
      expect([storage.state().token, letters().length, reports.length]).toEqual(['ann', 4, 1])
    })

    it('writes none after clearStorage, though the next set writes them all', async () => {
      const { storage, open } = createOrigin()
      const store = await open()
      await set(store, { token: 'ann' })
      store.persist.clearStorage()
      await load(store, 1)
      expect(storage.text).not.toContain('ann')
      await set(store, { theme: 'dark' })
      expect(storage.state()).toMatchObject({ token: 'ann', theme: 'dark' })
    })
  })

  describe('with two tabs', () => {
    it('each saves its keys among those of the other, and a reload has both', async () => {
      const { open } = createOrigin()
      const [first, second] = [await open(), await open()]
      await load(first, 1)
      await load(second, 2)
      await load(first, 3)
      const { letter } = (await open()).now
      expect([1, 2, 3].map((id) => letter.at(id).value)).toEqual(['letter 1.1', 'letter 2.2', 'letter 3.3'])
    })

    it('neither is lost when both save in the same moment', async () => {
      installBrowser()
      const { storage, open, letters } = createOrigin()
      const [first, second] = [await open(), await open()]
      await set(first, { token: 'ann' })
      first.now.letter.at(1).trigger()
      second.now.letter.at(2).trigger()
      first.setState({ token: 'bob' })
      await set(second, { theme: 'dark' })
      expect(letters()).toEqual(['letter 1.1', 'letter 2.2'])
      expect(storage.state()).toMatchObject({ token: 'bob', theme: 'dark' })
    })

    it('the newer value of a key wins, whichever is saved last', async () => {
      const { open, letters } = createOrigin()
      const [first, second] = [await open(), await open()]
      await load(first, 1)
      await load(second, 1)
      first.now.letter.at(1).update((text) => `${text}, read`)
      await settle()
      expect(letters()).toEqual(['letter 1.2'])
      await load(first, 1)
      expect(letters()).toEqual(['letter 1.3'])
    })

    it('a removal is saved, and the other tab does not undo it', async () => {
      const { open, letters } = createOrigin()
      const first = await open()
      await load(first, 1)
      const second = await open()
      first.now.letter.at(1).reset()
      await settle()
      await load(second, 2)
      await set(second, { theme: 'dark' })
      expect(letters()).toEqual(['letter 2.2'])
    })

    it("collecting an old value leaves the other tab's newer one", async () => {
      const { open, letters } = createOrigin()
      const [first, second] = [await open({ queryOptions: { gcTime: 10_000 } }), await open()]
      await load(first, 1)
      await load(second, 1)
      await advance(20_000)
      expect([first.now.letter.toJSON().entries, letters()]).toEqual([[], ['letter 1.2']])
    })

    it('a set writes only the field that it changed', async () => {
      const { storage, open } = createOrigin()
      const [first, second] = [await open(), await open()]
      await set(first, { token: 'ann' })
      await set(second, { theme: 'dark' })
      expect(storage.state()).toMatchObject({ token: 'ann', theme: 'dark' })
    })

    it('entries of two versions are never merged', async () => {
      const { storage, open, letters } = createOrigin()
      const old = await open()
      await load(old, 1)
      const next = await open({ version: 1, migrate: ({ letter: _letter, ...rest }) => rest })
      await load(next, 2)
      await load(old, 3)
      expect([JSON.parse(storage.text).version, letters()]).toEqual([1, ['letter 2.2']])
      await set(old, { theme: 'dark' })
      expect([JSON.parse(storage.text).version, letters()]).toEqual([0, ['letter 1.1', 'letter 3.3']])
    })
  })

  describe('a set', () => {
    it.each([
      ['a field that partialize leaves out', { draft: 'Dear Bo' }],
      ['the value that the field has', { theme: 'light' }],
      ['an equal copy', { filters: { unread: true } }],
    ])('of %s neither reads nor writes', async (_name, fields) => {
      const { storage, open } = createOrigin()
      const partialize = ({ draft: _draft, ...rest }) => rest
      const store = await open({ partialize, fields: { draft: '', filters: { unread: true } } })
      await load(store, 1)
      const [read, write] = [vi.spyOn(storage, 'getItem'), vi.spyOn(storage, 'setItem')]
      await set(store, fields)
      expect([read.mock.calls, write.mock.calls]).toEqual([[], []])
    })

    it('of an object that was changed in place is saved', async () => {
      const { storage, open } = createOrigin()
      const store = await open({ fields: { tags: [] } })
      store.now.tags.push('urgent')
      await set(store, { tags: store.now.tags })
      expect(storage.state().tags).toEqual(['urgent'])
    })

    it('is not undone by a rehydrate in the same tick', async () => {
      const { storage, open } = createOrigin()
      const store = await open()
      await set(store, { token: 'ann' })
      store.setState({ token: null })
      store.persist.rehydrate()
      await settle()
      expect([store.now.token, storage.state().token]).toEqual([null, null])
    })
  })

  describe('one value that cannot be saved', () => {
    const cyclic = {}
    cyclic.self = cyclic

    it.each([
      ['a BigInt', 1n],
      ['a cycle', cyclic],
      ['too large for the storage', 'x'.repeat(5000)],
    ])('costs that entry and one warning when it is %s', async (_name, value) => {
      const reports = captureReports()
      const { storage, open, letters } = createOrigin()
      const { setItem } = storage
      storage.setItem = (name, text) => {
        if (text.length < 4000) return setItem(name, text)
        if (delay) return Promise.reject(new Error('The storage is full'))
        throw new Error('The storage is full')
      }
      const store = await open()
      store.now.letter.at(0).setValue(value)
      store.now.letter.at(1).setValue({ reply() {} })
      await load(store, 2)
      await load(store, 3)
      await set(store, { theme: 'dark' })
      expect([letters(), storage.state().theme]).toEqual([[{}, 'letter 2.1', 'letter 3.2'], 'dark'])
      expect(reports).toEqual([expect.stringContaining('"letter"')])
    })

    it('costs only that field when it is a plain one', async () => {
      const reports = captureReports()
      const { storage, open, letters } = createOrigin()
      const store = await open()
      await set(store, { token: 'ann', theme: 1n })
      await load(store, 1)
      expect([storage.state().token, letters()]).toEqual(['ann', ['letter 1.1']])
      expect(reports).toEqual([expect.stringContaining('"theme"')])
    })
  })

  it('a write that fails once costs nothing', async () => {
    const { storage, open, letters } = createOrigin()
    const store = await open()
    vi.spyOn(storage, 'setItem').mockImplementationOnce(() => {
      throw new Error('The disk is busy')
    })
    await load(store, 1)
    expect(letters()).toEqual(['letter 1.1'])
  })

  describe('a restored entry', () => {
    async function visitAfter(days, options?) {
      const origin = createOrigin()
      const first = await origin.open(options)
      await load(first, 'old')
      disposeQueries(first)
      vi.setSystemTime(START + days * DAY)
      return { ...origin, store: await origin.open(options) }
    }

    it.each([
      [6, 300_000, true],
      [8, 300_000, false],
      [8, 10 * DAY, true],
      [11, 10 * DAY, false],
    ])(
      'that nobody reads, %i days old under a gcTime of %i, is saved again: %s',
      async (days, gcTime, isKept) => {
        const { store, storage } = await visitAfter(days, { queryOptions: { gcTime } })
        await load(store, 'new')
        expect(storage.text.includes('letter old')).toBe(isKept)
      },
    )

    it('that is being read is saved again, however old, though it cannot be refreshed', async () => {
      const { store, storage } = await visitAfter(30)
      store.now.letter.at('old').watch()
      store.now.letter.at('old').cancel()
      await load(store, 'new')
      expect(storage.text).toContain('letter old')
    })

    it('of a field that is bound late is dropped as any other', async () => {
      const { storage, open } = createOrigin()
      const post = field(
        'post',
        queryFamily(async (id) => `post ${id}`),
      )
      for (const day of [0, 8]) {
        vi.setSystemTime(START + day * DAY)
        const store = await open()
        bindFields(store, post)
        store.now.post.at(day).trigger()
        await settle()
        disposeQueries(store)
      }
      expect(valuesIn(storage.state().post)).toEqual(['post 8'])
    })
  })

  describe('after a logout', () => {
    const logOut = (store, token = null) => {
      store.setState({ token })
      resetQueries(store)
    }

    /** Ann is signed in in two tabs, and both have her letter. */
    async function annInTwoTabs(options?) {
      const origin = createOrigin()
      const leaving = await origin.open(options)
      await set(leaving, { token: 'ann' })
      await load(leaving, 'secret')
      const idle = await origin.open(options)
      const leaks = () => ['ann', 'secret'].filter((text) => origin.storage.text?.includes(text))
      return { ...origin, leaving, idle, leaks }
    }

    it.each([
      ['collects an entry', () => advance(400_000)],
      ['loads another key', (idle) => load(idle, 2)],
      ['sets another field', (idle) => set(idle, { theme: 'dark' })],
      [
        'edits the old value with update',
        (idle) => idle.now.letter.at('secret').update((text) => `${text}!`),
      ],
      [
        'edits the old value with setValue',
        (idle) => idle.now.letter.at('secret').setValue((text) => `${text}!`),
      ],
      ['is disposed of', disposeQueries],
    ])('nothing comes back when another tab %s', async (_name, act) => {
      const { leaving, idle, leaks } = await annInTwoTabs()
      logOut(leaving)
      await settle()
      await act(idle)
      await settle()
      expect(leaks()).toEqual([])
    })

    it('nothing comes back when another tab adds a page to an old list', async () => {
      const fetchPage = async ({ cursor }) => (cursor ? 'more' : 'secret')
      const fields = { inbox: infiniteQuery(fetchPage, undefined, { firstCursor: 0, nextCursor: () => 1 }) }
      const { leaving, idle, leaks } = await annInTwoTabs({ fields })
      idle.now.inbox.trigger()
      await settle()
      logOut(leaving)
      await settle()
      idle.now.inbox.loadNext()
      await settle()
      expect([idle.now.inbox.value, leaks()]).toEqual([['secret', 'more'], []])
    })

    it.each([0, 50])('nothing comes back from a reply that another tab had %i ms before it', async (lead) => {
      installBrowser()
      const { leaving, idle, leaks } = await annInTwoTabs()
      for (let key = 0; key < 20; key++) idle.now.letter.at(`secret ${key}`).trigger()
      await advance(lead)
      logOut(leaving)
      await settle()
      expect(leaks()).toEqual([])
    })

    it('nothing comes back from a tab whose read of the storage began before it and was slow', async () => {
      installBrowser()
      const { storage, leaving, idle, leaks } = await annInTwoTabs()
      if (delay)
        vi.spyOn(storage, 'getItem').mockImplementationOnce(() =>
          sleep(1000).then(
            (
              (text) => () =>
                text
            )(storage.text),
          ),
        )
      idle.setState({ theme: 'dark' })
      await advance(10)
      logOut(leaving)
      await settle()
      expect([leaks(), storage.state().theme]).toEqual([[], 'dark'])
    })

    it('nothing comes back from a tab of another version', async () => {
      const { open, idle, leaks } = await annInTwoTabs()
      logOut(await open({ version: 1, migrate: (state) => state }))
      await settle()
      await set(idle, { theme: 'dark' })
      expect(leaks()).toEqual([])
    })

    it.each([null, undefined])(
      'that sets the token to %s, a tab that rehydrates forgets its values and writes nothing back',
      async (token) => {
        const { leaving, idle, leaks } = await annInTwoTabs()
        leaving.setState({ token })
        resetQueries(leaving)
        await settle()
        idle.persist.rehydrate()
        await settle()
        await set(idle, { theme: 'dark' })
        expect([idle.now.letter.at('secret').value, leaks()]).toEqual([undefined, []])
      },
    )

    it("a tab that rehydrates takes in the next user's values, and leaves them saved", async () => {
      const { leaving, idle, letters } = await annInTwoTabs()
      logOut(leaving, 'bob')
      await settle()
      await load(leaving, 'hello')
      idle.persist.rehydrate()
      await settle()
      expect([idle.now.token, idle.now.letter.at('hello').value]).toEqual(['bob', 'letter hello.2'])
      expect(letters()).toEqual(['letter hello.2'])
    })

    it('a rehydrate in the same tick brings nothing back, even a value dated in the future', async () => {
      const { leaving, leaks } = await annInTwoTabs()
      vi.setSystemTime(START - DAY)
      resetQueries(leaving)
      leaving.setState({ token: null })
      leaving.persist.rehydrate()
      await settle()
      expect([leaving.now.token, leaving.now.letter.at('secret').value, leaks()]).toEqual([
        null,
        undefined,
        [],
      ])
    })

    it.each([
      ['before', (store, token) => [store.setState({ token }), resetQueries(store)]],
      ['after', (store, token) => [resetQueries(store), store.setState({ token })]],
    ])(
      'under skipHydration, with the token cleared %s it, a rehydrate brings nothing back',
      async (_name, leave) => {
        const { open, leaks } = await annInTwoTabs()
        const store = await open({ skipHydration: true })
        leave(store, undefined)
        await settle()
        expect(leaks()).toEqual([])
        store.persist.rehydrate()
        await settle()
        expect([store.now.token, store.now.letter.at('secret').value]).toEqual([undefined, undefined])
      },
    )

    it('that comes before the storage has been read, the token is not restored and other fields are', async () => {
      const { storage, leaving, leaks } = await annInTwoTabs()
      await set(leaving, { theme: 'dark' })
      const store = persistedStore(
        () => ({ token: null, theme: 'light', letter: queryFamily(async () => '') }),
        storage,
      )
      logOut(store)
      await settle()
      expect([store.now.token, store.now.theme, storage.state().theme, leaks()]).toEqual([
        null,
        'dark',
        'dark',
        [],
      ])
    })

    it('that is followed by clearStorage, the storage stays empty', async () => {
      const { storage, leaving } = await annInTwoTabs()
      resetQueries(leaving)
      leaving.persist.clearStorage()
      await settle()
      expect(storage.text).toBe(null)
    })

    it('the values are gone from the storage in the same tick', async () => {
      const { leaving, leaks } = await annInTwoTabs()
      logOut(leaving)
      expect(leaks()).toEqual([])
    })

    it('the values are gone though the storage takes no more writes', async () => {
      captureReports()
      const { storage, leaving, leaks } = await annInTwoTabs()
      storage.setItem = () => {
        throw new Error('The storage is full')
      }
      logOut(leaving)
      await settle()
      expect(leaks()).toEqual([])
    })

    it('the saved values of a field that is not bound yet are gone too', async () => {
      const { open, leaving, leaks } = await annInTwoTabs()
      const post = field(
        'post',
        queryFamily(async (id) => id),
      )
      bindFields(leaving, post)
      leaving.now.post.at('secret').trigger()
      await settle()
      const store = await open()
      logOut(store)
      await settle()
      bindFields(store, post)
      expect([store.now.post.at('secret').value, leaks()]).toEqual([undefined, []])
    })

    it("the next user's values are saved, in that tab, in a new one and in one that was open", async () => {
      const { open, leaving, idle, letters } = await annInTwoTabs()
      logOut(leaving)
      await load(leaving, 1)
      await load(await open(), 2)
      await load(idle, 3)
      expect(letters()).toEqual(['letter 1.2', 'letter 2.3', 'letter 3.4'])
    })

    it('values are saved again though the clock has been put back', async () => {
      const { open, leaving, letters } = await annInTwoTabs()
      logOut(leaving)
      await settle()
      vi.setSystemTime(START - DAY)
      await load(await open(), 1)
      expect(letters()).toEqual(['letter 1.2'])
    })
  })

  describe('when the app moves to another name', () => {
    function storageOfMany() {
      const items = new Map()
      const later = (value) => (delay ? sleep(delay).then(() => value) : value)
      const getItem = (name) => later(items.get(name) ?? null)
      return { items, getItem, setItem: (name, text) => void items.set(name, text), removeItem() {} }
    }
    const creator = () => ({ token: null, letter: queryFamily(async (id) => `letter ${id}`) })

    it('nothing that is stored under the old one goes with it', async () => {
      const storage = storageOfMany()
      const [store, other] = [persistedStore(creator, storage), persistedStore(creator, storage)]
      await settle()
      await load(other, 'secret')
      store.setState({ token: 'bob' })
      store.persist.setOptions({ name: 'bob' })
      await settle()
      await load(store, 1)
      expect(valuesIn(JSON.parse(storage.items.get('bob')).state.letter)).toEqual(['letter 1'])
    })

    it('an old logout that is noted there resets nothing', async () => {
      const storage = storageOfMany()
      resetQueries(persistedStore(creator, storage, { name: 'bob' }))
      const store = persistedStore(creator, storage)
      await settle()
      await load(store, 1)
      store.persist.setOptions({ name: 'bob' })
      store.persist.rehydrate()
      await settle()
      expect(store.now.letter.at(1).value).toBe('letter 1')
    })
  })
})

describe("where a tab's copy of localStorage trails another's writes", () => {
  /** The first tab logs out, and the second saves before any of that has reached it. */
  async function saveOverLogout() {
    installBrowser()
    const page = new EventTarget()
    vi.stubGlobal('window', page)
    const creator = () => ({ token: null, letter: queryFamily(async (id) => id) })
    const seenByFirst = createStorage()
    const first = persistedStore(creator, seenByFirst)
    first.setState({ token: 'ann' })
    first.now.letter.at('secret').trigger()
    await settle()
    const storage = createStorage(seenByFirst.text)
    const second = persistedStore(creator, storage)
    resetQueries(first)
    first.setState({ token: null })
    second.now.letter.at('more').trigger()
    await settle()
    const tellSecond = () => {
      for (const newValue of seenByFirst.writes.slice(-2))
        page.dispatchEvent(
          Object.assign(new Event('storage'), { key: 'kennel', newValue, storageArea: storage }),
        )
    }
    return { storage, tellSecond }
  }

  it('a logout that it has saved over is put back once it hears of it', async () => {
    const { storage, tellSecond } = await saveOverLogout()
    expect(storage.text).toMatch(/ann.*secret/)
    tellSecond()
    expect(storage.text).not.toMatch(/ann|secret/)
  })

  it("old word of a logout, as a frozen tab gets it, does not go over the next user's data", async () => {
    const { storage, tellSecond } = await saveOverLogout()
    await advance(60_000)
    storage.text = 'of the next user'
    tellSecond()
    expect(storage.text).toBe('of the next user')
  })
})

it('a tab that is frozen in the middle of a save keeps the others from saving for 5 s at most', async () => {
  installBrowser()
  const storage = createStorage(null, 100)
  const [frozen, other] = [0, 1].map(() => persistedStore(() => ({ theme: 'light' }), storage))
  await settle()
  vi.spyOn(storage, 'getItem').mockImplementationOnce(() => new Promise(() => {}))
  frozen.setState({ theme: 'dark' })
  other.setState({ theme: 'blue' })
  await advance(5200)
  expect(storage.state().theme).toBe('blue')
})
