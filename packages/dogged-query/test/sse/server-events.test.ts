import { HttpError } from 'dogged-query'
import { serverEvents } from 'dogged-query/sse'
import fc from 'fast-check'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { openStream, PATIENTLY, serve } from './serve.js'

vi.setConfig({ testTimeout: 30_000 })
afterEach(() => vi.unstubAllGlobals())

async function collect(events) {
  const all = []
  for await (const event of events) all.push(event)
  return all
}

async function eventsOf(text, init?) {
  const { url } = await serve((response) => openStream(response).end(text))
  return collect(serverEvents(url, init))
}

const message = (data, id = '') => ({ event: 'message', data, id })

describe('parsing', () => {
  it('gives the type, data and id of each event', async () => {
    expect(await eventsOf('data: one\n\nevent: bark\nid: 7\ndata: two\ndata: lines\n\n')).toEqual([
      message('one'),
      { event: 'bark', data: 'two\nlines', id: '7' },
    ])
  })

  it('skips comments, unknown fields and blocks without data, and keeps empty data', async () => {
    expect(
      await eventsOf('\n: hello\n\n\nevent: lost\n\nretry: 5\ncolour: red\ndata\n\ndata\ndata\n\n'),
    ).toEqual([message(''), message('\n')])
  })

  it('drops an event that the stream ends in the middle of', async () => {
    expect(await eventsOf('data: whole\n\ndata: cut\n')).toEqual([message('whole')])
  })

  it('gives the same events wherever the bytes are split, with any line ending', async () => {
    const lines = ['\uFEFFid: é', 'data: 🐕', '', 'id: 2', '', ': note', 'data: a', 'data: b', '', '']
    const endings = fc.constantFrom('\n', '\r', '\r\n')
    await fc.assert(
      fc.asyncProperty(
        endings,
        fc.array(fc.nat(6), { maxLength: 60, size: 'max' }),
        async (ending, sizes) => {
          const bytes = [...new TextEncoder().encode(lines.join(ending))]
          const chunks = [...sizes, bytes.length].map((size) => Uint8Array.from(bytes.splice(0, size)))
          const headers = { 'Content-Type': 'text/event-stream' }
          vi.stubGlobal('fetch', async () => new Response(ReadableStream.from(chunks), { headers }))
          expect(await collect(serverEvents('/events'))).toEqual([message('🐕', 'é'), message('a\nb', '2')])
        },
      ),
      { seed: 1, numRuns: 200 },
    )
  })
})

describe('ids', () => {
  it('last until the server sets another, even in a block without data', async () => {
    const events = await eventsOf('id: 1\ndata: a\n\ndata: b\n\nid: 2\n\ndata: c\n\nid\ndata: d\n\n')
    expect(events.map((event) => event.id)).toEqual(['1', '1', '2', ''])
  })

  it('begin at lastEventId, and ignore one that holds a NUL', async () => {
    const events = await eventsOf('data: a\n\nid: x\0y\ndata: b\n\n', { lastEventId: '41' })
    expect(events.map((event) => event.id)).toEqual(['41', '41'])
  })

  it('are sent back as UTF-8, and not at all when empty', async () => {
    const { url, requests } = await serve((response) => openStream(response).end())
    for (const lastEventId of ['é…🐕', '', undefined]) await collect(serverEvents(url, { lastEventId }))
    const [first, ...rest] = requests.map((request) => request.headers['last-event-id'])
    expect(Buffer.from(first, 'latin1').toString()).toBe('é…🐕')
    expect(rest).toEqual([undefined, undefined])
  })
})

describe('the request', () => {
  it('asks for an uncached event stream, with the method and headers given', async () => {
    const { url, requests } = await serve((response) => openStream(response).end())
    await collect(serverEvents(new URL(url), { method: 'POST', headers: [['X-Kennel', 'north']] }))
    expect(requests[0]).toMatchObject({
      method: 'POST',
      headers: { accept: 'text/event-stream', 'cache-control': 'no-cache', 'x-kennel': 'north' },
    })
  })

  it('closes when the loop is left', async () => {
    const { url, requests } = await serve((response) => openStream(response).write('data: one\n\n'))
    for await (const _event of serverEvents(url)) break
    await vi.waitFor(() => expect(requests[0].closed).toBe(true), PATIENTLY)
  })

  it.each([
    ['waiting for an event', 'data: 1\n\n'],
    ['events are still buffered', 'data: 1\n\ndata: 2\n\n'],
  ])('closes and throws when the signal aborts while %s', async (_name, text) => {
    const { url, requests } = await serve((response) => openStream(response).write(text))
    const controller = new AbortController()
    const events = serverEvents(url, { signal: controller.signal })
    await events.next()
    controller.abort()
    await expect(events.next()).rejects.toMatchObject({ name: 'AbortError' })
    await vi.waitFor(() => expect(requests[0].closed).toBe(true), PATIENTLY)
  })

  it('throws when the socket is cut', async () => {
    const { url, requests } = await serve((response) => openStream(response).write('data: one\n\n'))
    const events = serverEvents(url)
    await events.next()
    requests[0].response.destroy()
    await expect(events.next()).rejects.toBeInstanceOf(TypeError)
  })
})

describe('the reply', () => {
  it.each([204, 404, 503])('is an HttpError when its status is %i', async (status) => {
    const { url } = await serve((response) => response.writeHead(status, { 'Retry-After': '3' }).end())
    const error = await collect(serverEvents(url)).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(HttpError)
    expect([error.status, error.headers.get('Retry-After')]).toEqual([status, '3'])
  })

  it.each(['text/html', 'text/event-streams'])('is refused and closed when it is %s', async (type) => {
    const { url, requests } = await serve((response) =>
      response.writeHead(200, { 'Content-Type': type }).write('data: one\n\n'),
    )
    await expect(collect(serverEvents(url))).rejects.toThrow(/event stream/)
    await vi.waitFor(() => expect(requests[0].closed).toBe(true), PATIENTLY)
  })

  it('may spell its type in capitals and with a charset', async () => {
    const { url } = await serve((response) =>
      response.writeHead(200, { 'Content-Type': 'Text/Event-Stream; charset=utf-8' }).end('data: one\n\n'),
    )
    expect(await collect(serverEvents(url))).toEqual([message('one')])
  })
})
