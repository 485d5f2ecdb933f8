const WATCHED = [
  'setTimeout',
  'setInterval',
  'queueMicrotask',
  'fetch',
  'BroadcastChannel',
  'addEventListener',
]
const BROWSER_ONLY = ['window', 'document', 'navigator', 'indexedDB', 'localStorage']

/** `load` is `require` or `import`. Prints what importing every entry did to the world around it, as JSON. */
module.exports = async function importEffects(load) {
  // What the peers do is their own business.
  for (const peer of ['react', 'react/jsx-runtime', 'zustand']) await load(peer)

  const effects = []
  for (const name of [...WATCHED, ...BROWSER_ONLY]) {
    const value = globalThis[name]
    Object.defineProperty(globalThis, name, {
      get() {
        effects.push(`read ${name}`)
        return value
      },
    })
  }
  const globalsBefore = new Set(Reflect.ownKeys(globalThis))

  const { exports } = require('dogged-query/package.json')
  for (const subpath of Object.keys(exports)) {
    if (exports[subpath].import) await load(`dogged-query${subpath.slice(1)}`)
  }

  for (const name of Reflect.ownKeys(globalThis)) {
    if (!globalsBefore.has(name)) effects.push(`added ${String(name)}`)
  }
  console.log(JSON.stringify(effects))
}
