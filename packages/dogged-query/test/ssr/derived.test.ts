import { bindFields, dehydrate, field, hydrate, query, queryFamily } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, makeStore, withFakeClock } from '../connection/harness.js'

withFakeClock()

function createApp() {
  const server = { user: 'ann', asked: [] }
  const answer = async (text) => {
    server.asked.push(text)
    return text
  }
  const user = field('user', query({ fetch: async () => server.user }))
  const deps = (state) => [user(state)]
  const inbox = field('inbox', query({ deps, fetch: ({ deps: [name] }) => answer(`inbox of ${name}`) }))
  const letter = field(
    'letter',
    queryFamily({ deps, fetch: (id, { deps: [name] }) => answer(`letter ${id} of ${name}`) }),
  )
  const readers = { user, inbox, letter: (state) => letter(state).at(1) }
  const render = async (...reads) => {
    // Further apart than a hand-over's window is wide, so that their order is not in doubt.
    await advance(31_000)
    const store = makeStore(() => ({}))
    for (const read of reads) await read(store.now).load()
    server.asked.length = 0
    return dehydrate(store)
  }
  return { server, fields: { user, inbox, letter }, readers, render }
}

describe.each([
  ['no field', []],
  ['the upstream field', ['user']],
  ['every field', ['user', 'inbox', 'letter']],
])('two hand-overs, with %s bound', (_, bound) => {
  describe.each([
    ['inbox', 'inbox of'],
    ['letter', 'letter 1 of'],
  ])('and %s in the first', (name, text) => {
    async function navigate(laterUser, laterReads) {
      const { server, fields, readers, render } = createApp()
      const browser = makeStore(() => ({}), { staleTime: Infinity })
      bindFields(browser, ...bound.map((one) => fields[one]))
      hydrate(browser, await render(readers[name]))
      server.user = laterUser
      hydrate(browser, await render(...laterReads.map((one) => readers[one])))
      readers[name](browser.now)
      await advance(10)
      return { value: await readers[name](browser.now).load(), asked: server.asked }
    }

    it('fetches it again if the second has only another upstream value', async () => {
      expect(await navigate('bob', ['user'])).toEqual({ value: `${text} bob`, asked: [`${text} bob`] })
    })

    it('keeps it if the second has the same upstream value', async () => {
      expect(await navigate('ann', ['user'])).toEqual({ value: `${text} ann`, asked: [] })
    })

    it('fetches nothing if the second has both', async () => {
      expect(await navigate('bob', [name])).toEqual({ value: `${text} bob`, asked: [] })
    })
  })
})
