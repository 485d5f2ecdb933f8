import { disposeQueries } from 'dogged-query'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { openKennel } from './kennel'

withFakeClock()

const RUNS = { seed: 12, numRuns: 200 }
const FIELDS = ['name', 'age', 'town']
const IDS = [1, 2, 3]

const id = fc.constantFrom(...IDS)
const pick = fc.nat(9)
/** Which records a reply has, and which of their fields. */
const shape = fc.array(fc.record({ id, fields: fc.subarray(FIELDS) }), { maxLength: 4 })
const step = (type, more = {}) => fc.record({ type: fc.constant(type), ...more })
const take = (items, index) => items.splice(index % items.length, 1)[0]
const only = (dog, fields) => Object.fromEntries(['id', ...fields].map((name) => [name, dog[name]]))

test('each field of each copy shows the value from the work that began last, whatever the order of replies', async () => {
  const steps = fc.oneof(
    step('request', { shape }),
    step('answer', { pick }),
    step('update', { id, field: fc.constantFrom(...FIELDS) }),
    step('remove', { id }),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(steps, { maxLength: 30, size: 'max' }), async (sequence) => {
      const kennel = openKennel()
      // A request that never ends keeps every record from being forgotten, as the model does.
      await kennel.request('endless')
      // In the model a value is the number of the step that gave it, and so is also its place in the order.
      const known = new Map()
      const removedAt = new Map()
      const lists = new Map()
      const waiting = []
      for (const [now, one] of sequence.entries()) {
        if (one.type === 'request')
          waiting.push({ at: now, shape: one.shape, answer: await kennel.request(now) })
        else if (one.type === 'update') {
          if (!known.has(one.id)) continue
          kennel.dog(one.id).update((dog) => ({ ...dog, [one.field]: now }))
          known.get(one.id)[one.field] = now
          // What an updater sets shows on every copy.
          const set = (row) => (row.id === one.id ? { ...row, set: [...(row.set ?? []), one.field] } : row)
          for (const [key, rows] of lists) lists.set(key, rows.map(set))
        } else if (one.type === 'remove') {
          kennel.dog(one.id).remove()
          known.delete(one.id)
          removedAt.set(one.id, now)
          for (const [key, rows] of lists)
            lists.set(
              key,
              rows.filter((row) => row.id !== one.id),
            )
        } else if (waiting.length) {
          const { at, shape: rows, answer } = take(waiting, one.pick)
          await answer(rows.map((row) => only({ id: row.id, name: at, age: at, town: at }, row.fields)))
          const kept = rows.filter((row) => known.has(row.id) || at > (removedAt.get(row.id) ?? -1))
          for (const row of kept) {
            const dog = known.get(row.id) ?? { id: row.id }
            for (const field of row.fields) dog[field] = Math.max(dog[field] ?? -1, at)
            known.set(row.id, dog)
          }
          lists.set(at, kept)
        }
        for (const [key, rows] of lists) {
          expect(kennel.shown(key)).toMatchObject(
            rows.map((row) => only(known.get(row.id), [...row.fields, ...(row.set ?? [])])),
          )
        }
        expect(IDS.map((each) => kennel.dog(each).value)).toEqual(IDS.map((each) => known.get(each)))
      }
      disposeQueries(kennel.store)
    }),
    RUNS,
  )
})

test('each write that has not failed shows exactly once on every copy, whenever the server applies it', async () => {
  const steps = fc.oneof(
    step('call', { holdsResult: fc.boolean() }),
    step('apply'),
    step('refuse', { pick }),
    step('respond', { pick }),
    step('request'),
    step('read', { pick }),
    step('answer', { pick }),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(steps, { maxLength: 40, size: 'max' }), async (sequence) => {
      const kennel = openKennel()
      const server = []
      const expected = []
      const [sent, applied, unread, unanswered] = [[], [], [], []]
      const keys = ['first']
      await kennel.load('first', [{ id: 1, tricks: [] }])
      for (const [now, one] of sequence.entries()) {
        if (one.type === 'call') {
          const call = await kennel[one.holdsResult ? 'save' : 'write']((dog) => ({
            ...dog,
            tricks: [...dog.tricks, now],
          }))
          sent.push({ trick: now, ...call })
          expected.push(now)
        } else if (one.type === 'apply' && sent.length) {
          const call = sent.shift()
          server.push(call.trick)
          applied.push({ ...call, result: { id: 1, tricks: [...server] } })
        } else if (one.type === 'refuse' && sent.length) {
          const call = take(sent, one.pick)
          expected.splice(expected.indexOf(call.trick), 1)
          await call.fail()
        } else if (one.type === 'respond' && applied.length) {
          const call = take(applied, one.pick)
          await call.succeed(call.result)
        } else if (one.type === 'request') unread.push({ key: now, answer: await kennel.request(now) })
        else if (one.type === 'read' && unread.length) {
          unanswered.push({ ...take(unread, one.pick), value: [{ id: 1, tricks: [...server] }] })
        } else if (one.type === 'answer' && unanswered.length) {
          const { key, answer, value } = take(unanswered, one.pick)
          await answer(value)
          keys.push(key)
        }
        for (const key of keys) expect(kennel.shown(key)[0].tricks).toEqual(expected)
      }
      disposeQueries(kennel.store)
    }),
    RUNS,
  )
})

test('in trees of records of their own kind, a change reaches every copy and renews only the paths to those', async () => {
  const family = { 1: [2, 3], 2: [4, 5], 3: [5], 4: [], 5: [6], 6: [] }
  const member = fc.integer({ min: 1, max: 6 })
  const steps = fc.oneof(
    step('load', { id: member, depth: fc.nat(3) }),
    step('update', { id: member }),
    step('patch', { id: member }),
    step('remove', { id: member }),
  )
  const holds = (list, { state, hold }) => {
    hold(state.dogs, list)
    for (const dog of list) if (dog.pups) holds(dog.pups, { state, hold })
  }
  await fc.assert(
    fc.asyncProperty(fc.array(steps, { maxLength: 20, size: 'max' }), async (sequence) => {
      const kennel = openKennel({ holds })
      const names = {}
      const removed = new Set()
      const trees = new Map()
      const grow = (ids, depth) =>
        ids
          .filter((each) => !removed.has(each))
          .map((each) => ({
            id: each,
            name: names[each] ?? '',
            ...(depth && { pups: grow(family[each], depth - 1) }),
          }))
      const has = (list, wanted) => list.some((dog) => dog.id === wanted || has(dog.pups ?? [], wanted))
      for (const [now, one] of sequence.entries()) {
        const before = new Map([...trees.keys()].map((key) => [key, kennel.shown(key)]))
        const rename = (dog) => ({ ...dog, name: now })
        if (one.type === 'remove') removed.add(one.id)
        else names[one.id] = now
        if (one.type === 'remove') kennel.dog(one.id).remove()
        else if (one.type === 'update') kennel.dog(one.id).update(rename)
        else if (one.type === 'patch') {
          kennel.store.getState().write.trigger(({ state, patch }) => patch(state.dogs.at(one.id), rename))
          await flush()
          kennel.sender.last.resolve()
          await flush()
        } else {
          trees.set(now, one)
          await kennel.load(now, grow([one.id], one.depth))
        }
        for (const [key, tree] of trees) expect(kennel.shown(key)).toEqual(grow([tree.id], tree.depth))
        for (const [key, list] of before) expect(kennel.shown(key) === list).toBe(!has(list, one.id))
      }
      disposeQueries(kennel.store)
    }),
    RUNS,
  )
})
