import { bindFields, disposeQueries, effect, field, queries, query, queryFamily, records } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { syncTabs } from 'dogged-query/tabs'
import { createStore } from 'zustand/vanilla'
import { nextTask, time } from '../page/tasks'
import { verify } from '../page/verify'
import { memoryStorage } from '../scale/outbox'
import type { Ratio } from './contenders'

interface Stock {
  id: number
  price: number
  quote?: { bid: number }
}

const pushes = 200
const longList = 10_000

const stocks = field(
  'stocks',
  records((stock: Stock) => stock.id),
)
const stocksOf = (length: number, price = 0): Stock[] =>
  Array.from({ length }, (_, id) => ({ id, price, quote: { bid: price } }))
const listOf = (fetch: () => Promise<Stock[]>) =>
  field('list', query({ fetch, holds: (list, { hold }) => hold(stocks, list) }))

/** One store, or two that are kept in step. The work is done in the first, and is over once the last shows it. */
function openTabs(isSynced: boolean) {
  const open = () => createStore(queries(() => ({}), { owner: () => 'everyone' }))
  const first = open()
  const last = isSynced ? open() : first
  const name = crypto.randomUUID()
  if (isSynced) for (const store of [first, last]) syncTabs(store, { name })
  const close = (): void => {
    for (const store of [first, last]) disposeQueries(store)
  }
  return { first, last, close }
}

async function until(isDone: () => boolean): Promise<void> {
  while (!isDone()) await nextTask()
}

async function push(isByRecord: boolean): Promise<number> {
  const { first: store, close } = openTabs(false)
  const fetch = async (): Promise<Stock[]> => stocksOf(longList)
  const list = isByRecord ? listOf(fetch) : field('list', query({ fetch }))
  list(store.getState()).watch()
  await list(store.getState()).load()
  const raised = (stock: Stock): Stock => ({ ...stock, price: 1 })
  const ms = await time(async () => {
    for (let id = 0; id < pushes; id++) {
      if (isByRecord) stocks(store.getState()).at(id).update(raised)
      else list(store.getState()).update((all) => all.map((one) => (one.id === id ? raised(one) : one)))
    }
  })
  verify('Rows changed', list(store.getState()).value?.filter((one) => one.price).length, pushes)
  close()
  return ms
}

/** A refresh changes a nested object in every row. */
async function refresh(rows: number, isSynced: boolean): Promise<number> {
  const { first, last, close } = openTabs(isSynced)
  let reply = stocksOf(rows)
  const list = listOf(async () => reply)
  const lastBid = (): number | undefined => list(last.getState()).value?.at(-1)?.quote?.bid
  for (const store of [first, last]) list(store.getState()).watch()
  await until(() => lastBid() === 0 && !list(first.getState()).isFetching)
  reply = stocksOf(rows, 1)
  const ms = await time(async () => {
    await list(first.getState()).trigger()
    await until(() => lastBid() === 1)
  })
  close()
  return ms
}

/** The server answers nothing until every edit is stored, and then sends the record with a field of its own changed. */
async function drain(edits: number, isSynced: boolean): Promise<number> {
  const { first, last, close } = openTabs(isSynced)
  const { records: stored, storage } = memoryStorage()
  const list = listOf(async () => stocksOf(10))
  let saved = 0
  const send = async (price: number): Promise<Stock> => {
    if (!saved) await until(() => stored.size >= edits)
    saved = price
    return { id: 0, price, quote: { bid: price } }
  }
  const save = field(
    'save',
    effect(send, {
      outbox: createOutbox({ name: crypto.randomUUID(), storage }),
      optimistic: (price, { patch }) => patch(stocks.at(0), (stock) => ({ ...stock, price })),
      holds: (stock, { hold }) => hold(stocks, stock),
    }),
  )
  bindFields(first, save)
  for (const store of [first, last]) await list(store.getState()).load()
  const ms = await time(async () => {
    await Promise.all(Array.from({ length: edits }, (_, index) => save(first.getState()).trigger(index + 1)))
    await until(() => list(last.getState()).value?.[0]?.quote?.bid === edits)
  })
  verify('The price shown', list(last.getState()).value?.[0]?.price, edits)
  close()
  return ms
}

/** Each reply is cached under a key of its own, and has news of the one record that they all hold. */
async function reply(replies: number, isSynced: boolean): Promise<number> {
  const { first, last, close } = openTabs(isSynced)
  const trades = field(
    'trades',
    queryFamily({
      fetch: async (price: number) => ({ stock: { id: 0, price } }),
      holds: (trade, { hold }) => hold(stocks, trade.stock),
    }),
  )
  const firstPrice = (): number | undefined => trades(last.getState()).at(1).value?.stock.price
  firstPrice()
  const ms = await time(async () => {
    for (let price = 1; price <= replies; price++) await trades(first.getState()).at(price).load()
    await until(() => firstPrice() === replies)
  })
  close()
  return ms
}

const tenfold =
  (work: (size: number, isSynced: boolean) => Promise<number>, size: number, isSynced: boolean) =>
  (isLarge: boolean): Promise<number> =>
    work(isLarge ? 10 * size : size, isSynced)

const works: Record<Ratio, (isLarge: boolean) => Promise<number>> = {
  push,
  rows: tenfold(refresh, 2000, false),
  syncedRows: tenfold(refresh, 2000, true),
  edits: tenfold(drain, 100, false),
  syncedEdits: tenfold(drain, 100, true),
  replies: tenfold(reply, 200, false),
  syncedReplies: tenfold(reply, 50, true),
}

/** Gives the milliseconds of one side of a ratio: what is measured, or what that is set against. */
export const ratiosPage = {
  run: (ratio: Ratio, isMeasured: boolean): Promise<number> => works[ratio](isMeasured),
}
