import { effect } from 'dogged-query'
import { beforeEach, describe, expect, it } from 'vitest'
import { advance, httpError, makeStore, networkError, track, withFakeClock } from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createBoard, LATENCY } from './board.js'

withFakeClock()
beforeEach(() => {
  installBrowser()
})

const autosave = { rename: { latestWins: true, delay: 1000 } }
const rename = (tab, title, id = 1) => track(tab.now.rename.trigger({ id, title }))

describe.each([
  ['with an outbox', true],
  ['with no outbox', false],
])('%s', (_name, isStored) => {
  const board = () => createBoard({ isStored, cards: [1, 2] })

  it('calls with one subject go one at a time, each with the result of its effect before it', async () => {
    const { server, load } = board()
    const tab = await load()
    rename(tab, 'One')
    tab.comment(1, 'between')
    rename(tab, 'Two')
    await advance(LATENCY - 1)
    expect(server.requests).toEqual(['rename 1 One'])
    await advance(1000)
    expect([server.applied, tab.told]).toEqual([['rename 1 One', 'comment 1 between', 'rename 1 Two'], []])
  })

  it('previous passes over a call that was refused', async () => {
    const { server, load } = board()
    server.fault = (line) => line.endsWith('Bad') && httpError(422)
    const tab = await load()
    for (const title of ['One', 'Bad', 'Two']) rename(tab, title)
    await advance(1000)
    expect([server.cards[0], tab.told]).toMatchObject([{ title: 'Two', revision: 3 }, ['rename: 422']])
  })

  it('previous is undefined for a call that was made when the line was empty', async () => {
    const { server, load } = board()
    const tab = await load()
    rename(tab, 'One')
    await advance(1000)
    server.cards[0].revision = 7
    tab.now.rename.trigger({ id: 1, title: 'Two', revision: 7 })
    await advance(1000)
    expect(server.cards[0]).toMatchObject({ title: 'Two', revision: 8 })
  })

  it('latestWins sends only the last of a burst, a delay after it, and each promise follows', async () => {
    const { server, storage, load } = board()
    const tab = await load(autosave)
    const calls = [rename(tab, 'Other', 2)]
    for (const title of ['D', 'De', 'Dear']) {
      calls.push(rename(tab, title))
      await advance(600)
    }
    expect([server.requests, tab.now.rename.pending]).toEqual([
      ['rename 2 Other'],
      [{ id: 1, title: 'Dear' }],
    ])
    expect(storage.inputs()).toHaveLength(isStored ? 1 : 0)
    await advance(1000)
    expect(calls.map(({ value }) => value.title)).toEqual(['Other', 'Dear', 'Dear', 'Dear'])
    expect(server.requests).toEqual(['rename 2 Other', 'rename 1 Dear'])
  })

  it("latestWins replaces neither a call that is in flight nor another effect's", async () => {
    const { server, load } = board()
    const tab = await load({ rename: { latestWins: true } })
    rename(tab, 'One')
    await advance(LATENCY / 2)
    tab.comment(1, 'kept')
    rename(tab, 'Two')
    rename(tab, 'Three')
    await advance(1000)
    expect(server.applied).toEqual(['rename 1 One', 'comment 1 kept', 'rename 1 Three'])
  })

  it('a subject that cannot be a key fails the call unsent, and names the effect', async () => {
    const { server, load } = board()
    const call = rename(await load({ rename: { subject: () => () => {} } }), 'One')
    await advance(1000)
    expect([call.error.message, server.requests]).toEqual([expect.stringContaining('"rename.subject"'), []])
  })
})

it('unstored calls with different subjects go together', async () => {
  const { server, load } = createBoard({ isStored: false, cards: [1, 2] })
  const tab = await load()
  rename(tab, 'One')
  rename(tab, 'Two', 2)
  expect(server.requests).toHaveLength(2)
})

it('latestWins with no subject throws, and names the effect', () => {
  expect(() => makeStore(() => ({ save: effect(() => {}, { latestWins: true }) }))).toThrow(
    '"save" has latestWins, and so needs a subject',
  )
})

describe('a line of stored calls', () => {
  it('keeps previous over a reload, and its receipts go once they have served', async () => {
    const { server, storage, load } = createBoard({ cards: [1] })
    server.fault = (line) => line.endsWith('Two') && networkError()
    const before = await load()
    rename(before, 'One')
    rename(before, 'Two')
    await advance(1000)
    await before.close()
    await advance(3_600_000)
    server.fault = undefined
    await load()
    expect(server.cards[0]).toMatchObject({ title: 'Two', revision: 3 })
    await advance(60_000)
    await load()
    expect(storage.size()).toBe(0)
  })

  it('keeps previous across tabs, though the call is made just as the last one ends', async () => {
    const browser = installBrowser()
    const { server, load } = createBoard({ cards: [1] })
    const [sender, other] = [await load(), await load()]
    rename(sender, 'One')
    await advance(LATENCY / 2)
    const deliver = browser.holdMessages()
    await advance(LATENCY)
    const late = rename(other, 'Two')
    await advance(100)
    deliver()
    await advance(1000)
    expect([late.value.revision, server.applied]).toEqual([3, ['rename 1 One', 'rename 1 Two']])
  })

  it('is parked with its first call, whose retry() sends it and then the rest', async () => {
    const { server, load } = createBoard({ cards: [1, 2] })
    server.fault = (line) => line.endsWith('One') && httpError(500)
    const before = await load()
    rename(before, 'One')
    before.comment(1, 'same')
    before.comment(2, 'other')
    await advance(1000)
    rename(before, 'Two')
    await advance(1000)
    expect([before.told, server.applied]).toEqual([
      ['rename: 500', 'comment: 500', 'rename: 500'],
      ['comment 2 other'],
    ])
    await before.close()
    server.fault = undefined
    const after = await load()
    expect(after.parked()).toEqual(['rename', 'rename', 'comment'])
    after.now.rename.parked[0].retry()
    await advance(1000)
    expect([after.parked(), server.applied.slice(1)]).toEqual([
      [],
      ['rename 1 One', 'comment 1 same', 'rename 1 Two'],
    ])
  })

  it('goes on when its parked first call is discarded', async () => {
    const { server, load } = createBoard({ cards: [1] })
    server.fault = (line) => line.endsWith('One') && httpError(500)
    const tab = await load()
    rename(tab, 'One')
    tab.comment(1, 'same')
    await advance(1000)
    tab.now.rename.parked[0].discard()
    await advance(1000)
    expect([tab.parked(), server.applied]).toEqual([[], ['comment 1 same']])
  })

  it('has latestWins replace a call of an earlier page, and one of another tab, whose promise follows', async () => {
    const { server, storage, load } = createBoard({ cards: [1] })
    const earlier = await load(autosave)
    rename(earlier, 'D')
    await advance(10)
    await earlier.close()
    const [first, second] = [await load(autosave), await load(autosave)]
    const replaced = rename(first, 'De')
    await advance(100)
    rename(second, 'Dear')
    await advance(100)
    expect([storage.inputs(), first.titles()]).toEqual([[{ id: 1, title: 'Dear' }], ['Dear']])
    await advance(2000)
    expect([server.requests, replaced.value.title]).toEqual([['rename 1 Dear'], 'Dear'])
  })

  it('says that a call which was replaced at once is stored when its successor is', async () => {
    const tab = await createBoard({ cards: [1] }).load(autosave)
    const stored = ['D', 'De'].map((title) => track(tab.now.rename.trigger({ id: 1, title }).stored))
    await advance(10)
    expect(stored.map(({ value }) => value)).toEqual([true, true])
  })
})
