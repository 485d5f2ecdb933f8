import { expect, test } from 'vitest'
import { runServer } from './running-server'

test('walking the pages gives every dog once, even when one is admitted on the way', async () => {
  const server = await runServer()
  let page = await server.read('/dogs')
  const { total } = page
  const ids = page.dogs.map((dog) => dog.id)
  await server.post('/dogs', { name: 'Late', breed: 'Pug' })
  while (page.nextCursor !== null) {
    page = await server.read(`/dogs?cursor=${page.nextCursor}`)
    ids.push(...page.dogs.map((dog) => dog.id))
  }
  expect(ids).toEqual(Array.from({ length: total }, (_, index) => total - index))
})

test('a search matches names and breeds in any case, and takes its text literally', async () => {
  const server = await runServer()
  const found = async (search, field) => {
    const page = await server.read(`/dogs?${new URLSearchParams({ search })}`)
    return [...new Set(page.dogs.map((dog) => dog[field]))]
  }
  expect(await found('WAFF', 'name')).toEqual(['Waffles'])
  expect(await found('corgi', 'breed')).toEqual(['Corgi'])
  expect(await found('.*', 'name')).toEqual([])
})

test('an admitted dog comes first in the list and has a page', async () => {
  const server = await runServer()
  const reply = await server.post('/dogs', { name: '  Zoë & co ', breed: 'Husky' })
  const dog = await reply.json()
  expect(reply.status).toBe(201)
  expect((await server.read('/dogs')).dogs[0]).toEqual({
    id: dog.id,
    name: 'Zoë & co',
    breed: 'Husky',
    look: 0,
    treats: 0,
    photo: null,
  })
  expect(await server.read(`/dogs/${dog.id}`)).toEqual(dog)
})

test('playmates are other dogs of the same age', async () => {
  const server = await runServer()
  const { age } = await server.read('/dogs/7')
  const ids = (await server.read('/dogs/7/playmates')).map((dog) => dog.id)
  expect(ids).not.toContain(7)
  expect(await Promise.all(ids.map(async (id) => (await server.read(`/dogs/${id}`)).age))).toEqual([
    age,
    age,
    age,
  ])
})

test.each([
  ['/dogs', { name: ' ', breed: 'Pug' }, 422, 'name: must not be blank'],
  ['/dogs', { name: '\u200b \u3164', breed: 'Pug' }, 422, 'name: must not be blank'],
  ['/dogs', { name: 'Tom', breed: 'Cat' }, 422, 'breed: '],
  ['/dogs', undefined, 400, 'body: is not JSON'],
  ['/dogs/1/changes', { type: 'note', text: 'x'.repeat(141) }, 422, 'text: must be at most 140'],
  ['/dogs/1/changes', { type: 'bath' }, 422, 'type: '],
  ['/dogs/9999/changes', { type: 'treat' }, 404, 'No dog has the number 9999'],
])(
  'a bad write to %s is refused with its cause and changes nothing (%#)',
  async (path, json, status, cause) => {
    const server = await runServer()
    const reply = await server.post(path, json)
    expect(reply.status).toBe(status)
    expect((await reply.json()).message).toContain(cause)
    expect((await server.report()).writesApplied).toBe(0)
  },
)

test('writes that share an Idempotency-Key are applied once and get the same reply', async () => {
  const server = await runServer()
  const send = async () => (await server.post('/dogs/1/changes', { type: 'treat' }, 'one')).json()
  const replies = [...(await Promise.all([send(), send()])), await send()]
  expect(replies.map((dog) => dog.treats)).toEqual([1, 1, 1])
  expect(await server.report()).toMatchObject({ writesApplied: 1, repeatsIgnored: 2 })
})

test('writes with different keys, or with none, are each applied', async () => {
  const server = await runServer()
  for (const key of ['one', 'two', undefined, undefined])
    await server.post('/dogs/1/changes', { type: 'treat' }, key)
  expect((await server.read('/dogs/1')).treats).toBe(4)
})

test('a key that is used again for a different write is refused', async () => {
  const server = await runServer()
  await server.post('/dogs/1/changes', { type: 'treat' }, 'one')
  const reply = await server.post('/dogs/2/changes', { type: 'treat' }, 'one')
  expect(reply.status).toBe(422)
  expect((await server.read('/dogs/2')).treats).toBe(0)
})

test('toys come for many dogs at once, less any dog that is not there', async () => {
  const server = await runServer()
  expect((await server.read('/toys?dogs=2,9999,1')).map((toy) => toy.dogId)).toEqual([2, 1])
  expect((await server.read('/toys?dogs=rex')).message).toMatch(/^dogs: /)
})

test('a restarted server gives out no number that the last one gave', async () => {
  const admit = async (server) =>
    (await (await server.post('/dogs', { name: 'Rex', breed: 'Pug' })).json()).id
  const before = await admit(await runServer())
  const restarted = await runServer()
  expect(await admit(restarted)).toBeGreaterThan(before)
  expect((await restarted.post(`/dogs/${before}/changes`, { type: 'treat' })).status).toBe(404)
})

test('a deleted dog is gone, and a repeat of the deletion gets the same reply', async () => {
  const server = await runServer()
  const remove = async (key) =>
    (await server.get('/dogs/400', { method: 'DELETE', headers: { 'Idempotency-Key': key } })).status
  expect([await remove('one'), await remove('one'), await remove('two')]).toEqual([204, 204, 404])
  expect((await server.read('/dogs')).total).toBe(399)
})

const sendPhoto = (server, body, type) =>
  server.get('/dogs/1/photo', {
    method: 'POST',
    body,
    headers: { 'Content-Type': type, 'Idempotency-Key': 'one' },
  })

test('a photo comes back byte for byte, and may be cached', async () => {
  const server = await runServer()
  const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte)
  const { photo } = await (await sendPhoto(server, bytes, 'image/png')).json()
  const reply = await server.get(photo)
  expect(new Uint8Array(await reply.arrayBuffer())).toEqual(bytes)
  expect(reply.headers.get('Content-Type')).toBe('image/png')
  expect(reply.headers.get('Cache-Control')).toContain('immutable')
})

test.each([
  [5, 'text/plain', 'photo: must be a JPEG, PNG, WebP or GIF'],
  [0, 'image/png', 'photo: is empty'],
  [10_000_001, 'image/png', 'photo: must be at most 10 MB'],
])('a photo of %i bytes of %s is refused with its cause', async (size, type, message) => {
  const server = await runServer()
  const reply = await sendPhoto(server, new Uint8Array(size), type)
  expect([reply.status, (await reply.json()).message]).toEqual([422, message])
})
