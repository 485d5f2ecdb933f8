// The API that docs/tutorial.md is written against. It keeps one board in memory, and takes any name for a token.
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

interface Card {
  id: string
  title: string
  version: number
}

type Reply = [status: number, body?: Card | Card[]]

const CORS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Methods': 'GET, POST, PATCH, DELETE',
  'Access-Control-Allow-Headers':
    'Authorization, Cache-Control, Content-Type, Idempotency-Key, If-Match, Pragma',
}

/** The cards, and those who listen for changes to them. */
export class BoardServer {
  cards: Card[] = []
  /** Each request that reached the board, such as `ann PATCH /cards/1 412`. */
  readonly log: string[] = []
  /** Runs before a request is handled. A status that it gives is the reply. */
  beforeRequest: (request: IncomingMessage) => number | undefined = () => undefined
  /** Runs between a write and its reply. If it gives `false`, the reply is lost. */
  beforeReply: () => unknown = () => true
  readonly listeners = new Set<ServerResponse>()
  private readonly replies = new Map<string, Reply>()
  private readonly http = createServer((request, response) => this.serve(request, response))
  private lastId = 0

  /** Gives the origin. The default port is any that is free. */
  async start(port = 0): Promise<string> {
    await once(this.http.listen(port, '127.0.0.1'), 'listening')
    return `http://127.0.0.1:${(this.http.address() as AddressInfo).port}`
  }

  async stop(): Promise<void> {
    this.http.close()
    this.http.closeAllConnections()
    await once(this.http, 'close')
  }

  add(title: string): Card {
    const card = { id: `${++this.lastId}`, title, version: 1 }
    this.cards = [...this.cards, card]
    this.push('added', card)
    return card
  }

  rename(old: Card, title: string): Card {
    const card = { ...old, title, version: old.version + 1 }
    this.cards = this.cards.map((other) => (other.id === card.id ? card : other))
    this.push('changed', card)
    return card
  }

  remove(card: Card): void {
    this.cards = this.cards.filter(({ id }) => id !== card.id)
    this.push('removed', card)
  }

  private push(event: string, card: Card): void {
    for (const listener of this.listeners)
      listener.write(`event: ${event}\ndata: ${JSON.stringify(card)}\n\n`)
  }

  private listen(response: ServerResponse): void {
    response.writeHead(200, { ...CORS, 'Content-Type': 'text/event-stream' })
    response.write('event: hello\ndata: {}\n\n')
    this.listeners.add(response)
    const keepAlive = setInterval(() => response.write(':\n\n'), 30_000)
    response.on('close', () => {
      clearInterval(keepAlive)
      this.listeners.delete(response)
    })
  }

  private answer({ method, url, headers }: IncomingMessage, body: string): Reply {
    if (method === 'GET' && url === '/cards') return [200, this.cards]
    if (method === 'POST' && url === '/cards') return [201, this.add(JSON.parse(body).title)]
    const card = this.cards.find(({ id }) => url === `/cards/${id}`)
    if (!card) return [404]
    if (method === 'DELETE') {
      this.remove(card)
      return [204]
    }
    if (method !== 'PATCH') return [405]
    if (headers['if-match'] !== `"${card.version}"`) return [412]
    return [200, this.rename(card, JSON.parse(body).title)]
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url, headers } = request
    const status = method === 'OPTIONS' ? 204 : this.beforeRequest(request)
    if (status) return void response.writeHead(status, CORS).end()
    if (url === '/events') return this.listen(response)

    const sent = await text(request).catch(() => undefined)
    if (sent === undefined) return
    const key = headers['idempotency-key']?.toString()
    const reply = (key && this.replies.get(key)) || this.answer(request, sent)
    if (key) this.replies.set(key, reply)
    this.log.push(`${headers.authorization?.replace('Bearer ', '')} ${method} ${url} ${reply[0]}`)

    if (key && (await this.beforeReply()) === false) response.destroy()
    else
      response
        .writeHead(reply[0], { ...CORS, 'Content-Type': 'application/json' })
        .end(JSON.stringify(reply[1]))
  }
}
