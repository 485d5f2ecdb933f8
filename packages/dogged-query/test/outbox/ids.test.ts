import { readFileSync } from 'node:fs'
import { effect, resetQueries } from 'dogged-query'
import { beforeEach, describe, expect, it } from 'vitest'
import {
  advance,
  captureReports,
  history,
  httpError,
  networkError,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createBoard } from './board.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const DAY = 86_400_000
const WHOLE_STORY = ['create Draft', 'rename 1 Walk', 'rename 1 Run', 'comment 1 Nice']

/** Creates a card, renames it twice and comments on it. */
const draft = (tab, options?) =>
  [
    tab.now.create.trigger({ id: 'new-7', title: 'Draft' }, options),
    tab.now.rename.trigger({ id: 'new-7', title: 'Walk' }),
    tab.now.rename.trigger({ id: 'new-7', title: 'Run' }),
    tab.comment('new-7', 'Nice'),
  ].map((call) => Object.assign(track(call), { cancel: call.cancel }))

const failsCreate = (error) => (line) => line.startsWith('create') && error
const titlesShown = (tab) => history(tab.store, () => `${tab.titles()}`)

describe.each([
  ['with an outbox', true],
  ['with no outbox', false],
])('%s', (_name, isStored) => {
  const board = () => createBoard({ isStored })

  it('calls that name a temporary id wait for the saved one, and the row shows once throughout', async () => {
    const { server, load } = board()
    const tab = await load()
    draft(tab)
    const shown = titlesShown(tab)
    await advance(5000)
    expect([server.requests, tab.told, shown]).toEqual([WHOLE_STORY, [], ['Run']])
    expect(tab.now.list.value).toMatchObject([{ id: 1, title: 'Run' }])
  })

  it('the row stays when the id is saved while a reply that may have it is waiting', async () => {
    const { server, load } = board()
    server.fault = failsCreate(sleep(1000))
    const tab = await load()
    draft(tab)
    await advance(100)
    server.cards.push({ id: 0, title: 'Other' })
    tab.now.list.trigger()
    const shown = titlesShown(tab)
    await advance(10_000)
    expect(shown).toEqual(['Run', 'Other,Run'])
  })

  it('the id is replaced wherever it is in an input, which is otherwise left as it is', async () => {
    const { load } = board()
    const sent = []
    const tab = await load({ comment: { subject: undefined, onError: (_error, input) => sent.push(input) } })
    const [form, untouched] = [new FormData(), { text: 'see new-7' }]
    form.set('card', 'new-7')
    tab.now.create.trigger({ id: 'new-7', title: 'Draft' })
    const input = {
      form,
      untouched,
      order: { 'new-7': 0 },
      picked: new Set(['new-7']),
      tags: new Map([['a', ['new-7']]]),
    }
    tab.now.comment.trigger(input)
    await advance(1000)
    expect(sent).toMatchObject([{ order: { 1: 0 }, picked: new Set([1]), tags: new Map([['a', [1]]]) }])
    expect([sent[0].form.get('card'), form.get('card')]).toEqual(['1', 'new-7'])
    expect(sent[0].untouched).toBe(untouched)
  })

  it('the old id still works afterwards, and shares a line with the saved one', async () => {
    const { server, load } = board()
    const tab = await load()
    tab.now.create.trigger({ id: 'new-7', title: 'Draft' })
    tab.now.rename.trigger({ id: 'new-7', title: 'One' }, { delay: 1000 })
    await advance(500)
    tab.now.rename.trigger({ id: 1, title: 'Two' })
    tab.now.rename.trigger({ id: 'new-7', title: 'Three' })
    expect(tab.titles()).toEqual(['Three'])
    await advance(2000)
    expect(server.applied.slice(1)).toEqual(['rename 1 One', 'rename 1 Two', 'rename 1 Three'])
  })

  it('a query with the id in its key waits, and then loads under the saved id for the same readers', async () => {
    const { server, load } = board()
    const tab = await load()
    draft(tab, { delay: 1000 })
    tab.store.setState({ opened: 'new-7' })
    tab.now.heading.watch()
    tab.now.card.at('new-7').watch()
    const shown = history(tab.store, (state) => state.card.at('new-7').value?.title)
    await advance(900)
    expect(server.reads).toEqual(['list'])
    await advance(5000)
    expect(new Set(server.reads)).toEqual(new Set(['list', 'card 1', 'heading 1']))
    expect([shown, tab.now.card.at(1).value.id, tab.now.heading.status]).toEqual([['Run'], 1, 'success'])
  })

  it('cancelling the creation takes the calls that need its id with it', async () => {
    const { server, storage, load } = board()
    const tab = await load()
    const calls = draft(tab, { delay: 1000 })
    await advance(100)
    calls[0].cancel()
    await advance(5000)
    expect(calls.map(({ error }) => error.name)).toEqual(Array(4).fill('AbortError'))
    expect([server.requests, tab.titles(), tab.told, storage.inputs()]).toEqual([[], [], [], []])
  })

  it('a refused creation fails the calls that need its id, and later ones too, all unsent', async () => {
    const { server, load } = board()
    server.fault = failsCreate(httpError(422))
    const tab = await load()
    const calls = draft(tab)
    await advance(1000)
    calls.push(track(tab.comment('new-7', 'Late')))
    await advance(1000)
    expect([calls.map(({ error }) => error.status), server.requests]).toEqual([
      Array(5).fill(422),
      ['create Draft'],
    ])
    expect(tab.parked()).toEqual(isStored ? ['rename', 'rename', 'comment', 'comment'] : [])
  })

  it('an id that the server keeps holds calls back only while it is being created', async () => {
    const { server, load } = board()
    server.fault = failsCreate(httpError(409))
    const tab = await load({ create: { creates: { id: (card) => card.id } } })
    tab.now.create.trigger({ id: 'own', title: 'Draft' })
    await advance(1000)
    tab.comment('own', 'Late')
    await advance(1000)
    expect(server.requests).toEqual(['create Draft', 'comment own Late'])
  })

  it('a result with no id fails the calls that need one, and says why', async () => {
    const { server, load } = board()
    const tab = await load({ create: { creates: { id: (card) => card.id, savedId: (saved) => saved.uuid } } })
    const calls = draft(tab)
    await advance(1000)
    expect([calls[0].state, server.requests]).toEqual(['resolved', ['create Draft']])
    expect(calls[1].error.message).toContain('creates.savedId of "create" gave no id')
  })

  it.each([7, '', undefined])('an id of %j fails the call unsent, and names the effect', async (id) => {
    const { server, load } = board()
    const tab = await load()
    const call = track(tab.now.create.trigger({ id, title: 'Draft' }))
    await advance(1000)
    expect(call.error.message).toContain('creates.id of "create" must give a unique string')
    expect([server.requests, tab.titles()]).toEqual([[], []])
  })

  it('a logout forgets the pair of ids, and runs no callback', async () => {
    const { server, storage, load } = board()
    const tab = await load()
    tab.now.create.trigger({ id: 'old', title: 'Old' })
    await advance(1000)
    draft(tab, { delay: 1000 })
    await advance(10)
    resetQueries(tab.store)
    await advance(5000)
    expect([tab.told, storage.size()]).toEqual([[], 0])
    tab.comment('old', 'Next')
    await advance(100)
    expect(server.requests).toEqual(['create Old', 'comment old Next'])
  })
})

it.each([
  ['creates.id', { creates: {} }],
  ['savedId', { creates: { id: String, savedId: 'id' } }],
])('effect refuses a bad %s', (option, options) => {
  expect(() => effect(() => {}, options)).toThrow(option)
})

describe('stored calls', () => {
  async function draftedOffline() {
    const board = createBoard()
    const tab = await board.load()
    board.server.fault = networkError
    draft(tab)
    await advance(1000)
    return { ...board, tab }
  }

  it('keep their ids over a reload, before which no query asks for a temporary one', async () => {
    const { server, storage, tab, open } = await draftedOffline()
    await tab.close()
    storage.latency = 50
    const after = open({ opened: 'new-7' })
    after.now.heading.watch()
    await advance(1000)
    server.fault = undefined
    await advance(10_000)
    expect([server.applied, after.titles(), after.told]).toEqual([WHOLE_STORY, ['Run'], []])
    expect(server.reads.join()).not.toContain('new-7')
  })

  it('wait for a creation that the page had yet to read when they were made', async () => {
    const { server, tab, open } = await draftedOffline()
    await tab.close()
    server.fault = undefined
    const after = open({ comment: { outbox: undefined } })
    after.now.rename.trigger({ id: 'new-7', title: 'Swim' })
    after.comment('new-7', 'Unstored')
    captureReports()
    await advance(10_000)
    expect([server.requests.join(), after.told]).toEqual([expect.not.stringContaining('new-7'), []])
    expect(server.applied).toContain('comment 1 Unstored')
  })

  it('find the pair after a reload that follows the creation, for seven days', async () => {
    const { server, storage, tab, load } = await draftedOffline()
    server.fault = (line) => !line.startsWith('create') && networkError()
    await advance(10_000)
    await tab.close()
    server.fault = undefined
    await advance(6 * DAY)
    const after = await load()
    await advance(1000)
    expect([server.applied, after.now.card.at('new-7')]).toEqual([WHOLE_STORY, after.now.card.at(1)])
    await after.close()
    await advance(2 * DAY)
    await load()
    expect(storage.size()).toBe(0)
  })

  it('keep the pair for as long as one of them needs it', async () => {
    const { server, tab, load } = await draftedOffline()
    server.fault = (line) => !line.startsWith('create') && httpError(403)
    await advance(10_000)
    await tab.close()
    await advance(30 * DAY)
    await (await load()).close()
    server.fault = undefined
    ;(await load()).now.comment.parked[0].retry()
    await advance(1000)
    expect(server.applied).toEqual(WHOLE_STORY)
  })

  it('show as one row in a second tab, which adds to them', async () => {
    const { server, load } = createBoard()
    const [first, second] = [await load(), await load()]
    draft(first, { delay: 1000 })
    await advance(100)
    second.comment('new-7', 'Too')
    const shown = [first, second].map(titlesShown)
    await advance(10_000)
    expect([server.requests, shown]).toEqual([
      [...WHOLE_STORY, 'comment 1 Too'],
      [['Run'], ['Run']],
    ])
    expect(second.now.list.value).toMatchObject([{ id: 1 }])
  })

  it('are parked with a creation, in every tab, and its retry() sends it and then them', async () => {
    const { server, tab, load } = await draftedOffline()
    const other = await load()
    server.fault = failsCreate(httpError(500))
    await advance(10_000)
    const all = ['create', 'rename', 'rename', 'comment']
    expect([tab.parked(), other.parked()]).toEqual([all, all])
    expect([tab.told, other.told]).toEqual([all.map((name) => `${name}: 500`), []])
    server.fault = undefined
    other.now.create.parked[0].retry()
    await advance(1000)
    expect([server.applied, tab.parked()]).toEqual([WHOLE_STORY, []])
  })

  it('go with a parked creation that is discarded, in every tab', async () => {
    const { server, storage, tab, load } = await draftedOffline()
    const other = await load()
    server.fault = failsCreate(httpError(500))
    await advance(10_000)
    other.now.create.parked[0].discard()
    await advance(1000)
    expect([tab.parked(), other.parked(), storage.inputs(), server.applied]).toEqual([[], [], [], []])
  })

  it('stay parked after a refusal and a reload, until the app creates the same id again', async () => {
    const { server, tab, load } = await draftedOffline()
    server.fault = failsCreate(httpError(422))
    await advance(10_000)
    await tab.close()
    server.fault = undefined
    const after = await load({ create: { subject: ({ id }) => `card:${id}` } })
    const retried = track(after.now.comment.parked[0].retry())
    await advance(1000)
    expect([retried.error.status, after.parked()]).toEqual([422, ['rename', 'rename', 'comment']])
    after.now.create.trigger({ id: 'new-7', title: 'Draft' })
    await advance(1000)
    expect(server.applied).toEqual(WHOLE_STORY)
  })

  it('wait for an unstored creation, and are parked if a reload loses it', async () => {
    const { server, load } = createBoard()
    const unstored = { create: { outbox: undefined } }
    const before = await load(unstored)
    draft(before)
    await advance(1000)
    expect(server.applied).toEqual(WHOLE_STORY)
    before.now.create.trigger({ id: 'lost', title: 'Lost' }, { delay: 5000 })
    before.comment('lost', 'Kept')
    await advance(100)
    await before.close()
    const after = await load(unstored)
    expect(after.now.comment.parked).toMatchObject([
      { error: { message: expect.stringContaining('"lost"') } },
    ])
    expect(server.requests).toEqual(WHOLE_STORY)
  })

  it('find the id of an unstored creation after a reload', async () => {
    const { server, load } = createBoard()
    const unstored = { create: { outbox: undefined } }
    server.fault = (line) => !line.startsWith('create') && networkError()
    const before = await load(unstored)
    draft(before)
    await advance(1000)
    await before.close()
    server.fault = undefined
    await load(unstored)
    await advance(1000)
    expect(server.applied).toEqual(WHOLE_STORY)
  })

  it('learn the id by sending the creation again if the page goes before the pair is stored', async () => {
    const { server, storage, tab, load } = await draftedOffline()
    const { set } = storage
    storage.set = (key, text) => (text.includes('"ending"') ? sleep(DAY) : set(key, text))
    server.fault = undefined
    await advance(5000)
    await tab.close()
    storage.set = set
    await load()
    await advance(1000)
    expect(server.applied).toEqual(WHOLE_STORY)
  })

  it('of format version 3 open, with their notes and receipts', async () => {
    const records = JSON.parse(readFileSync(new URL('../fixtures/outbox-v3.json', import.meta.url), 'utf8'))
    const { server, load } = createBoard({ records, cards: [1, 2] })
    server.cards[0].revision = 2
    const tab = await load()
    await advance(1000)
    expect(server.applied).toEqual(['rename 1 Run', 'comment 1 Nice'])
    expect(tab.now.rename.parked).toMatchObject([
      { input: { id: 2, due: new Date(5) }, error: { status: 403 } },
    ])
    await advance(60_000)
    expect(server.applied.at(-1)).toBe('comment 1 Later')
  })
})
