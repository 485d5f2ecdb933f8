// Loads a query from a server that fails twice, first with no React and then through the hook.
const { once } = require('node:events')
const { createServer } = require('node:http')
const { installDom, until } = require('./page.cjs')

async function startFlakyServer() {
  const calls = {}
  const server = createServer((request, response) => {
    calls[request.url] = (calls[request.url] ?? 0) + 1
    response.writeHead(calls[request.url] < 3 ? 500 : 200, { connection: 'close' })
    response.end(JSON.stringify(['Rex']))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { server, calls, origin: `http://127.0.0.1:${server.address().port}` }
}

/** `load` is `require` or `import`. Prints what happened, as JSON. */
module.exports = async function retryingQuery(load) {
  await installDom()
  const { createElement, version } = await load('react')
  const { createRoot } = await load('react-dom/client')
  const { create } = await load('zustand')
  const { constantBackoff, fetchJson, queries, query } = await load('dogged-query')
  const { useQuery } = await load('dogged-query/react')

  const { server, calls, origin } = await startFlakyServer()
  const dogsAt = (path) => query(({ signal }) => fetchJson(origin + path, { signal }))
  const useKennel = create(
    queries(() => ({ direct: dogsAt('/direct'), hooked: dogsAt('/hooked') }), {
      retryDelay: constantBackoff(10),
    }),
  )

  const loaded = await useKennel.getState().direct.load()

  // biome-ignore lint/correctness/noComponentHookFactories: the program runs once, and loads React at run time.
  function Dogs() {
    const { value, error } = useQuery(useKennel, (state) => state.hooked)
    if (error) throw error
    return value ? value.join() : 'Loading'
  }
  const container = document.createElement('div')
  const root = createRoot(container)
  root.render(createElement(Dogs))
  await until(() => container.textContent && container.textContent !== 'Loading')
  const shown = container.textContent

  root.unmount()
  server.close()
  console.log(JSON.stringify({ react: version, loaded, shown, calls }))
}
