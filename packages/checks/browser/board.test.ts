import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { launchChromium, openProfile } from './chromium.js'
import { scriptOf } from './server.js'

let browser = null
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

/** An API that picks each card's id and checks `If-Match`. While it is down it answers 503, as its gateway would. */
async function startBoard() {
  const api = {
    url: '',
    isDown: false,
    createStatus: undefined,
    cards: [],
    comments: [],
    writes: [],
    paths: [],
  }

  function answer({ method, url, headers }, body) {
    const [, , id, part] = url.split('/')
    const card = api.cards.find((one) => one.id === id)
    if (id && !card) return [404]
    if (method === 'GET') return [200, part ? api.comments : api.cards]
    if (!id && api.createStatus) return [api.createStatus]
    if (method === 'PATCH' && headers['if-match'] !== `"${card.revision}"`) return [412]
    api.writes.push(`${method} ${url} ${body}`)
    if (!id) api.cards.push({ id: `card-${api.cards.length + 1}`, revision: 1, ...JSON.parse(body) })
    else if (!part) Object.assign(card, JSON.parse(body), { revision: card.revision + 1 })
    else if (part === 'comments') api.comments.push(JSON.parse(body))
    return [200, card ?? api.cards.at(-1)]
  }

  const server = createServer(async (request, response) => {
    if (!request.url.startsWith('/cards')) {
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(`<script>${scriptOf('board-page.js')}</script>`)
      return
    }
    const body = await text(request).catch(() => undefined)
    api.paths.push(request.url)
    const [status, reply = {}] = api.isDown || body === undefined ? [503] : answer(request, body)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  api.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return api
}

const EACH_WRITE_ONCE = [
  'POST /cards {"title":"Draft"}',
  'PATCH /cards/card-1 {"title":"Walk Rex"}',
  'PATCH /cards/card-1 {"title":"Walk Bo"}',
  'POST /cards/card-1/comments "Twice a day"',
  'PUT /cards/card-1/photos/bo.png pixels',
]
const TYPED = ['Walk Rex', 'Walk Bo', 'Twice a day', 'bo.png']

/** While the API is down: creates a card, opens it, renames it twice, comments on it, attaches a photo, and reloads. */
async function draftedOffline() {
  const api = await startBoard()
  const tab = await (await openProfile(browser, api.url))()
  api.isDown = true
  const isStored = await tab.run((id) => {
    const created = app.write('create').trigger({ id, title: 'Draft' })
    app.open(id)
    const calls = [
      created,
      app.write('rename').trigger({ id, title: 'Walk Rex' }),
      app.write('rename').trigger({ id, title: 'Walk Bo' }),
      app.write('comment').trigger({ id, text: 'Twice a day' }),
      app.write('attach').trigger({ id, photo: new File(['pixels'], 'bo.png', { type: 'image/png' }) }),
    ]
    return Promise.all(calls.map((call) => call.stored))
  }, 'new-7f3a')
  expect(isStored).toEqual(Array(5).fill(true))
  // A page that went in the middle of a try could not know that the server had turned it away.
  await tab.poll(() => app.write('create').calls[0].status).toBe('paused')
  await tab.load()
  return { api, tab }
}

it('a card that is made and edited offline reaches the server once, in order and under its own id', async () => {
  const { api, tab } = await draftedOffline()
  expect(await tab.run(() => [app.ids(), app.comments()])).toEqual([['new-7f3a'], ['Twice a day']])
  api.isDown = false
  await expect.poll(() => api.writes).toEqual(EACH_WRITE_ONCE)
  await tab
    .poll(() => [app.write('attach').status, app.ids(), app.comments()])
    .toEqual(['success', ['card-1'], ['Twice a day']])
  expect(await tab.run(() => app.shown)).toEqual([expect.stringMatching(/^\S+ Walk Bo$/)])
  expect(api.paths.join()).not.toContain('new-7f3a')
})

it('with its creation parked, all of it is kept over a reload, and one retry sends it', async () => {
  const { api, tab } = await draftedOffline()
  Object.assign(api, { isDown: false, createStatus: 500 })
  await tab.poll(() => app.parked()).toEqual(['Draft', ...TYPED])
  await tab.load()
  api.createStatus = undefined
  await tab.run(() => app.write('create').parked[0].retry())
  await expect.poll(() => api.writes).toEqual(EACH_WRITE_ONCE)
  await tab.poll(() => app.ids()).toEqual(['card-1'])
})

it('with its creation refused, what the user typed is kept, and goes once the card is created again', async () => {
  const { api, tab } = await draftedOffline()
  Object.assign(api, { isDown: false, createStatus: 422 })
  await tab.poll(() => app.parked()).toEqual(TYPED)
  await tab.load()
  expect([await tab.run(() => app.parked()), api.writes]).toEqual([TYPED, []])
  api.createStatus = undefined
  await tab.run(() => app.write('create').trigger({ id: 'new-7f3a', title: 'Draft' }))
  await expect.poll(() => api.writes).toEqual(EACH_WRITE_ONCE)
})

it('with its creation discarded, all of it goes, and nothing is sent', async () => {
  const { api, tab } = await draftedOffline()
  Object.assign(api, { isDown: false, createStatus: 500 })
  await tab.poll(() => app.parked()).toContain('Draft')
  await tab.run(() => app.write('create').parked[0].discard())
  api.createStatus = undefined
  // This goes last, so once it has been applied, any of the others would have been.
  await tab.run(() => app.write('create').trigger({ id: 'new-9c1d', title: 'Other' }))
  await tab.load()
  expect([await tab.run(() => app.parked()), api.writes]).toEqual([[], ['POST /cards {"title":"Other"}']])
})
