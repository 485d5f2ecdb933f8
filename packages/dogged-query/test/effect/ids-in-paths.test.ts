import { effect, queryFamily } from 'dogged-query'
import { expect, it } from 'vitest'
import { advance, byHand, makeStore, withFakeClock } from '../connection/harness.js'

withFakeClock()

it('a temporary id in a path waits for the saved one, and one in a sentence is left as it is', async () => {
  const [create, sent, read] = [byHand(), [], []]
  const store = makeStore(() => ({
    add: effect(create, { creates: { id: (card) => card.id, savedId: (saved) => saved.id } }),
    post: effect(async (request) => sent.push(request)),
    get: queryFamily(async (path) => read.push(path)),
  }))
  store.now.add.trigger({ id: 'new-1' })
  store.now.post.trigger({ url: '/cards/new-1/links?to=new-1&not=new-10', text: 'see /cards/new-1' })
  store.now.get.at('/cards/new-1').watch()
  await advance()
  expect([sent, read]).toEqual([[], []])
  await create.last().resolve({ id: 'a/7' })
  await advance()
  expect(sent).toEqual([{ url: '/cards/a%2F7/links?to=a%2F7&not=new-10', text: 'see /cards/new-1' }])
  expect(read).toEqual(['/cards/a%2F7'])
})
