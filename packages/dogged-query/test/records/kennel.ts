import { effect, HttpError, queryFamily, records } from 'dogged-query'
import { flush } from '../support/clock'
import { manual } from '../support/fetchers'
import { storeOf } from '../support/store'

export const rex = () => ({ id: 1, name: 'Rex', likes: 0 })
export const fido = () => ({ id: 2, name: 'Fido', likes: 0 })
export const names = (dogs) => dogs.map((dog) => dog.name)
export const renamed = (name) => (dog) => ({ ...dog, name })
export const liked = (dog) => ({ ...dog, likes: dog.likes + 1 })

export const holdDogs = (value, { state, hold }) => hold(state.dogs, value)

/**
 * A store with the records `dogs` and `people`, and a family `views` whose values are dogs or lists of them.
 * The test answers each request by hand.
 */
export function openKennel({
  holds = holdDogs,
  version = undefined,
  more = {},
  owner = undefined,
  ...options
} = {}) {
  const fetcher = manual()
  const sender = manual()
  const optimistic = (change, context) => change?.(context)
  const store = storeOf(
    () => ({
      dogs: records((dog) => dog.id, { version }),
      people: records((person) => person.handle),
      views: queryFamily(fetcher, undefined, { holds, ...options }),
      write: effect(sender, { optimistic }),
      save: effect(sender, { optimistic, holds }),
      ...more,
    }),
    { owner },
  )
  const view = (key) => store.getState().views.at(key)

  /** Starts a request, and gives the function that answers it. */
  async function request(key) {
    view(key).trigger()
    await flush()
    const call = fetcher.last
    return async (value) => {
      call.resolve(value)
      await flush()
    }
  }

  /** Makes a call that patches dog 1 with `update`, or removes it if that is `null`. */
  async function call(name, update) {
    store.getState()[name].trigger(({ state, patch, remove }) => {
      if (update) patch(state.dogs.at(1), update)
      else if (update === null) remove(state.dogs.at(1))
    })
    await flush()
    const { resolve, reject } = sender.last
    const settle = (outcome) => (result?) => {
      outcome(result)
      return flush()
    }
    return {
      succeed: settle(resolve),
      fail: settle(() => reject(new HttpError(new Response(null, { status: 422 })))),
      lose: settle(() => reject(new Error('no reply'))),
    }
  }

  return {
    store,
    fetcher,
    sender,
    view,
    request,
    shown: (key) => view(key).value,
    dog: (id) => store.getState().dogs.at(id),
    person: (handle) => store.getState().people.at(handle),
    load: async (key, value) => (await request(key))(value),
    write: (update?) => call('write', update),
    /** The same with an effect that holds its result. */
    save: (update?) => call('save', update),
    /** Whether a reader would now cause a request. */
    async isStale(key) {
      const before = fetcher.calls.length
      const stop = view(key).watch()
      await flush()
      stop()
      return fetcher.calls.length > before
    },
    countUpdates() {
      const updates = { count: 0 }
      store.subscribe(() => updates.count++)
      return updates
    },
  }
}
