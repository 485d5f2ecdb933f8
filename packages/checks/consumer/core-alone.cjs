const withoutRandomUUID = { getRandomValues: crypto.getRandomValues.bind(crypto) }

/** The globals of each place, over those of Node. `undefined` takes one away. */
const PLACES = {
  bare: { window: undefined, document: undefined, navigator: undefined, crypto: undefined },
  // Its `window` is the global object, and has no events.
  'react-native': { window: globalThis, document: undefined, navigator: {}, crypto: undefined },
  worker: { self: globalThis, ...eventMethods(), window: undefined, document: undefined },
  'plain-http': {
    window: globalThis,
    ...eventMethods(),
    document: { ...eventMethods(), visibilityState: 'visible', hidden: false },
    navigator: { onLine: true },
    crypto: withoutRandomUUID,
  },
}

function eventMethods() {
  const target = new EventTarget()
  return {
    addEventListener: target.addEventListener.bind(target),
    removeEventListener: target.removeEventListener.bind(target),
  }
}

/** Retries a read, makes two writes and rides out an outage in the place named. Prints the results as JSON. */
module.exports = async function coreAlone(load) {
  for (const [name, value] of Object.entries(PLACES[process.argv[3]])) {
    delete globalThis[name]
    if (value) globalThis[name] = value
  }
  const { createStore } = await load('zustand/vanilla')
  const { connection, disposeQueries, effect, queries, query } = await load('dogged-query')

  const failingOnce = (status, value) => {
    let calls = 0
    return async () => {
      if (++calls === 1) throw Object.assign(new Error('Down'), { status })
      return value
    }
  }
  const store = createStore(
    queries(() => ({
      api: connection({ retryIntervals: [10, 10] }),
      dogs: query(failingOnce(500, ['Rex'])),
      cats: query(failingOnce(503, ['Tom']), () => [], { connection: (state) => state.api }),
      adopt: effect(async (_name, { idempotencyKey }) => idempotencyKey),
    })),
  )

  const { dogs, cats, adopt } = store.getState()
  const keys = [await adopt.trigger('Rex'), await adopt.trigger('Rex')]
  const results = { dogs: await dogs.load(), cats: await cats.load(), keys }
  disposeQueries(store)
  console.log(JSON.stringify(results))
}
