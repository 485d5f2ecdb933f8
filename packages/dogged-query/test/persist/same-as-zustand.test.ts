import { disposeQueries, effect, field, queries, query, queryFamily } from 'dogged-query'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import * as middleware5 from 'zustand/middleware'
import * as vanilla5 from 'zustand/vanilla'
import * as middleware4 from 'zustand4/middleware'
import * as vanilla4 from 'zustand4/vanilla'
import { advance, elapsed, sleep, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'

withFakeClock()

const PARTIALIZE = {
  some: ({ count, draft }) => ({ count, draft }),
  allButOne: ({ draft: _draft, ...rest }) => rest,
  nothing: () => null,
  undefined: () => undefined,
  list: (state) => state.tags,
  names: (state) => ({ names: Object.keys(state) }),
}

const MERGE = {
  currentWins: (saved, current) => ({ ...saved, ...current }),
  counting: (saved, current) => ({ ...current, ...saved, count: Object.keys(current).length }),
}

const MIGRATE = {
  sync: (saved, version) => ({ ...saved, draft: `from ${version}` }),
  async: async (saved) => ({ ...saved, draft: 'later' }),
}

const oneOf = (choices: object) => fc.option(fc.constantFrom(...Object.keys(choices)), { nil: undefined })

const setups = fc.record({
  latency: fc.constantFrom(0, 0, 30),
  stored: fc.constantFrom(
    undefined,
    '{"state":{"count":7,"extra":true},"version":0}',
    '{"state":{"count":8,"tags":["old"]},"version":1}',
    '{"state":{"cou',
  ),
  partialize: oneOf(PARTIALIZE),
  merge: oneOf(MERGE),
  migrate: oneOf(MIGRATE),
  version: fc.constantFrom(0, 1),
  skipHydration: fc.boolean(),
  setsWhenHydrated: fc.boolean(),
  usesOlderOptions: fc.boolean(),
})

/** What an app does. The last few are only for the store that has queries, and must leave no trace. */
const STEPS = {
  set: ({ store }, n) => store.setState({ count: n }),
  action: ({ store }, n) => store.getState().write(`draft ${n}`),
  sameState: ({ store }) => store.setState((state) => state),
  replace: ({ store }, n) => store.setState({ ...store.getState(), tags: [`tag ${n}`] }, true),
  reset: ({ store }) => store.setState(store.getInitialState(), true),
  rehydrate: ({ store }) => store.persist.rehydrate(),
  clear: ({ store }) => store.persist.clearStorage(),
  rename: ({ store }, n) => store.persist.setOptions({ name: `app ${n % 2}` }),
  newVersion: ({ store }, n) => store.persist.setOptions({ version: n % 2 }),
  newPartialize: ({ store }) => store.persist.setOptions({ partialize: PARTIALIZE.some }),
  newStorage: ({ store, storageOptions }) => store.persist.setOptions(storageOptions('second')),
  sameOptions: ({ store }) => store.persist.setOptions(store.persist.getOptions()),
  otherTab: ({ texts }, n) => texts.set('first app 0', `{"state":{"count":${n}},"version":0}`),
  load: ({ store }) => store.getState().dogs?.trigger(),
  setValue: ({ store }, n) => store.getState().dogs?.setValue([n]),
  call: ({ store }) => store.getState().add?.trigger(),
  bind: ({ store, hasQueries }, n) => hasQueries && cat(store.getState()).at(n).load(),
}

const cat = field(
  'cat',
  queryFamily(async (id) => id),
)

const steps = fc.array(
  fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(9), fc.constantFrom(0, 0, 10, 400)),
  { maxLength: 14 },
)

function open({ createStore, persist, createJSONStorage }, setup, hasQueries: boolean) {
  const texts = new Map(setup.stored ? [['first app 0', setup.stored]] : [])
  const log: unknown[] = []
  const use = (call: unknown[], act: () => unknown) => {
    log.push([elapsed(), ...call])
    return setup.latency ? sleep(setup.latency).then(act) : act()
  }
  const storageOptions = (place: string) => {
    const getStorage = () => ({
      getItem: (name) => use(['get', place, name], () => texts.get(`${place} ${name}`) ?? null),
      setItem: (name, text) => use(['set', place, name, text], () => texts.set(`${place} ${name}`, text)),
      removeItem: (name) => use(['remove', place, name], () => texts.delete(`${place} ${name}`)),
    })
    const serialize = async (value) => JSON.stringify(value, null, 1)
    return setup.usesOlderOptions ? { getStorage, serialize } : { storage: createJSONStorage(getStorage) }
  }
  const nodes = () => ({
    dogs: query(
      () => sleep(20).then(() => ['Rex']),
      (state) => [state.count],
    ),
    add: effect(() => sleep(20)),
  })
  const chosen = {
    partialize: PARTIALIZE[setup.partialize],
    merge: MERGE[setup.merge],
    migrate: MIGRATE[setup.migrate],
  }
  const creator = persist(
    (set) => ({
      count: 0,
      ...(hasQueries && nodes()),
      draft: '',
      tags: [],
      write: (draft) => set({ draft }),
    }),
    {
      name: 'app 0',
      version: setup.version,
      skipHydration: setup.skipHydration,
      onRehydrateStorage: () => (state, error) => {
        // With an async `serialize`, Zustand 4.5 gives an earlier state, and `queries` the present one with its nodes.
        log.push([elapsed(), 'hydrated', setup.usesOlderOptions || state?.count, error?.name])
        if (setup.setsWhenHydrated) state?.write('hydrated')
      },
      ...storageOptions('first'),
      ...Object.fromEntries(Object.entries(chosen).filter(([, option]) => option)),
    },
  )
  const store = createStore(hasQueries ? queries(creator) : creator)
  store.getState().dogs?.watch()
  return { store, texts, log, storageOptions, hasQueries }
}

const shown = ({ store }) => {
  const { count, draft, tags, extra } = store.getState()
  return { count, draft, tags, extra, hasHydrated: store.persist.hasHydrated() }
}

describe.each([
  ['5', { ...vanilla5, ...middleware5 }],
  ['4.5', { ...vanilla4, ...middleware4 }],
])('on Zustand %s', (version, zustand) => {
  test('persist makes the same calls of its storage, at the same moments, with queries as without', async () => {
    captureConsole('warn')
    captureConsole('error')
    let writes = 0
    const compare = async (given, script) => {
      const setup = { ...given, usesOlderOptions: given.usesOlderOptions && version === '4.5' }
      const [plain, withQueries] = [false, true].map((hasQueries) => open(zustand, setup, hasQueries))
      for (const [name, n, wait] of script) {
        // With the older options, Zustand 4.5 takes the hydrated state for the initial one, which a logout must not.
        if (name === 'reset' && setup.usesOlderOptions) continue
        for (const page of [plain, withQueries]) STEPS[name](page, n)
        expect(withQueries.log).toEqual(plain.log)
        if (wait) await advance(wait)
        expect(shown(withQueries)).toEqual(shown(plain))
      }
      await advance(1000)
      expect(withQueries.log).toEqual(plain.log)
      expect(withQueries.store.getState().dogs.status).toBe('success')
      writes += plain.log.filter(([, call]) => call === 'set').length
      disposeQueries(withQueries.store)
      vi.clearAllTimers()
    }
    await fc.assert(fc.asyncProperty(setups, steps, compare), { seed: 19, numRuns: 300 })
    expect(writes).toBeGreaterThan(300)
  })
})
