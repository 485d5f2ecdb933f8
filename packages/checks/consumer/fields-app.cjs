const { once } = require('node:events')
const { createServer } = require('node:http')
const { json } = require('node:stream/consumers')
const { installDom, until } = require('./page.cjs')

const DOGS = [
  { id: 'a', name: 'Rex', ownerId: 1 },
  { id: 'b', name: 'Bo', ownerId: 2 },
]

/** It answers a write, with the name in capitals, only once `answerWrite` has been called. */
async function startKennel() {
  const requests = []
  let answerWrite
  const mayAnswer = new Promise((resolve) => {
    answerWrite = resolve
  })
  async function replyTo(request) {
    const { pathname, searchParams } = new URL(request.url, 'http://kennel')
    if (pathname === '/dogs/collie') return DOGS
    if (pathname === '/owners') {
      const ids = searchParams.get('ids').split(',')
      return ids.map((id) => ({ id: Number(id), email: `${id}@example.com` }))
    }
    const [{ name }] = await Promise.all([json(request), mayAnswer])
    return { ...DOGS[0], name: name.toUpperCase() }
  }
  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url}`)
    response.writeHead(200, { connection: 'close' }).end(JSON.stringify(await replyTo(request)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { server, requests, answerWrite }
}

/** Runs the app of `fields-app/`, compiled into the folder named. Prints its screens and requests, as JSON. */
module.exports = async function fieldsApp(load) {
  await installDom()
  const { server, requests, answerWrite } = await startKennel()
  globalThis.ORIGIN = `http://127.0.0.1:${server.address().port}`
  const { createElement, StrictMode } = await load('react')
  const { createRoot } = await load('react-dom/client')
  const { DogList } = await load(`./${process.argv[3]}/dogs/list.js`)

  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  root.render(createElement(StrictMode, null, createElement(DogList)))

  const screens = []
  async function noteScreenWith(text) {
    await until(() => container.textContent.includes(text))
    screens.push(container.textContent)
  }
  await noteScreenWith('2@example.com')
  container.querySelector('button').click()
  await noteScreenWith('max')
  answerWrite()
  await noteScreenWith('MAX')

  root.unmount()
  server.close()
  console.log(JSON.stringify({ screens, requests }))
}
