import { expect, test } from 'vitest'
import { runServer } from './running-server'

async function* ticksOf(reply) {
  let text = ''
  for await (const chunk of reply.body.pipeThrough(new TextDecoderStream())) {
    const events = (text + chunk).split('\n\n')
    text = events.pop()
    for (const event of events) {
      yield { eventId: event.match(/^id: (.*)$/m)[1], ...JSON.parse(event.match(/^data: (.*)$/m)[1]) }
    }
  }
}

test('a long poll is held until there is a tick that the caller has not seen', async () => {
  const server = await runServer()
  const first = await server.read('/clock/next')
  expect((await server.read(`/clock/next?after=${first.id}`)).id).toBeGreaterThan(first.id)
})

test('a stream goes on after its Last-Event-ID, with a rising id on each event', async () => {
  const server = await runServer()
  const { id: seen } = await server.read('/clock/next')
  const ticks = ticksOf(await server.get('/clock/events', { headers: { 'Last-Event-ID': String(seen) } }))
  const first = (await ticks.next()).value
  const second = (await ticks.next()).value
  await ticks.return()
  expect(first).toMatchObject({ resumedAfter: seen, eventId: String(first.id) })
  expect(first.id).toBeGreaterThan(seen)
  expect(second.id).toBeGreaterThan(first.id)
})

test('an open stream ends when a fault is switched on', async () => {
  const server = await runServer()
  const reply = await server.get('/clock/events')
  await server.putFault({ kind: 'unavailable' })
  expect(await reply.text()).toContain('event: tick')
})

test('a tick id that is not a number is refused by name', async () => {
  const server = await runServer()
  expect((await server.read('/clock/next?after=noon')).message).toMatch(/^after: /)
})
