const { installDom, until } = require('./page.cjs')

/** Outlasts React's time slice, so that React pauses between a sibling's throw and the boundary's commit. */
function Slow() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 8)
  return null
}

/** For each entry, the hook that suspends on `fetchDog`. */
const HOOK_MAKERS = {
  async react(load, create, fetchDog) {
    const { queries, query } = await load('dogged-query')
    const { useSuspenseQuery } = await load('dogged-query/react')
    const store = create(queries(() => ({ dog: query(fetchDog) }), { retry: false }))
    return () => useSuspenseQuery(store, (state) => state.dog).value
  },
  async leo(load, create, fetchDog) {
    const { hook, query } = await load('dogged-query/leo')
    const useKennel = hook(create(() => ({ dog: query(fetchDog, undefined, { retry: 0 }) })))
    return () => useKennel((state) => state.dog)
  },
}

/** Resets an error boundary over the named entry's query, which fails twice. Prints each screen shown, as JSON. */
module.exports = async function boundaryReset(load) {
  await installDom()
  const { createElement, StrictMode, Suspense } = await load('react')
  const { createRoot } = await load('react-dom/client')
  const { ErrorBoundary } = await load('react-error-boundary')
  const { create } = await load('zustand')

  const replies = []
  const fetchDog = () => new Promise((resolve, reject) => replies.push({ resolve, reject }))
  const Dog = await HOOK_MAKERS[process.argv[3]](load, create, fetchDog)
  const fallbackRender = ({ error, resetErrorBoundary }) =>
    createElement('button', { type: 'button', onClick: resetErrorBoundary }, `Failed: ${error.message}`)

  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  const children = [Dog, Slow, Slow].map((type) => createElement(type))
  const suspending = createElement(Suspense, { fallback: 'Loading' }, ...children)
  root.render(createElement(StrictMode, null, createElement(ErrorBoundary, { fallbackRender }, suspending)))

  const screens = []
  async function nextScreen() {
    await until(() => container.textContent !== (screens.at(-1) ?? ''))
    screens.push(container.textContent)
  }

  await nextScreen()
  for (const count of [1, 2]) {
    await until(() => replies.length >= count)
    replies.at(-1).reject(new Error(`Down ${count}`))
    await nextScreen()
    container.querySelector('button').click()
    await nextScreen()
  }
  await until(() => replies.length >= 3)
  replies.at(-1).resolve('Rex')
  await nextScreen()

  root.unmount()
  console.log(JSON.stringify({ screens, calls: replies.length }))
}
