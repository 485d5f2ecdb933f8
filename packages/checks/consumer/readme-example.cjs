const { installDom, until } = require('./page.cjs')

/** Mounts the `Dogs` of the module named while the network is down, then brings that back. Prints what it saw, as JSON. */
module.exports = async function readmeExample(load) {
  await installDom()
  const requested = new Set()
  let isDown = true
  globalThis.fetch = async (url) => {
    requested.add(url)
    if (isDown) throw new TypeError('Failed to fetch')
    return Response.json(['Rex', 'Bo'])
  }
  const { createElement, StrictMode } = await load('react')
  const { createRoot } = await load('react-dom/client')
  const { Dogs } = await load(process.argv[3])

  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  root.render(createElement(StrictMode, null, createElement(Dogs)))

  async function screenAfter(...passing) {
    await until(() => !passing.includes(container.textContent))
    return container.textContent
  }
  const duringOutage = await screenAfter('', 'loading', 'retrying')
  isDown = false
  const after = await screenAfter('loading', 'retrying', 'paused')

  root.unmount()
  console.log(JSON.stringify({ duringOutage, after, requested: [...requested] }))
}
