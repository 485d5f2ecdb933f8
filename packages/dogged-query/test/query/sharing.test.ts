import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { scripted } from '../support/fetchers'

async function fetchTwice(first, second) {
  const { dogs } = dogStore(scripted(first, second), { retry: false })
  await dogs().trigger()
  const before = dogs().value
  const promised = await dogs().trigger()
  return { before, after: dogs().value, promised }
}

test('an equal reply keeps the identity of the whole value', async () => {
  const reply = () => ({ dogs: [{ name: 'Rex', weight: Number.NaN }], next: null })
  const { before, after, promised } = await fetchTwice(reply(), reply())
  expect(after).toBe(before)
  expect(promised).toBe(before)
})

test('the parts that did not change keep their identity', async () => {
  const { before, after } = await fetchTwice(
    [{ name: 'Rex' }, { name: 'Fido', toys: ['ball'] }],
    [{ name: 'Rex' }, { name: 'Fifi', toys: ['ball'] }, { name: 'Bo' }],
  )
  expect(after).toEqual([{ name: 'Rex' }, { name: 'Fifi', toys: ['ball'] }, { name: 'Bo' }])
  expect(after[0]).toBe(before[0])
  expect(after[1].toys).toBe(before[1].toys)
  expect(before[1].name).toBe('Fido')
})

test.each([
  ['a removed field', { a: 1, b: 2 }, { a: 1 }],
  ['a renamed undefined field', { a: undefined }, { b: undefined }],
  ['a shorter list', [1, 2], [1]],
  ['a list that ends in undefined', [1], [1, undefined]],
  ['a list in place of an object', {}, []],
  ['an object in place of a list', ['Rex'], { 0: 'Rex' }],
  ['another date', { at: new Date(1) }, { at: new Date(2) }],
  ['another map', new Map([['a', 1]]), new Map([['a', 2]])],
  ['null in place of an object', { owner: {} }, { owner: null }],
])('%s counts as a change', async (_, first, second) => {
  expect((await fetchTwice(first, second)).after).toStrictEqual(second)
})

test('a class instance is handed on untouched', async () => {
  class Dog {
    name = 'Rex'
  }
  const second = new Dog()
  expect((await fetchTwice(new Dog(), second)).after).toBe(second)
})

test('a frozen reply is shared without being written to', async () => {
  const reply = (count) => Object.freeze({ count, dogs: Object.freeze(['Rex']) })
  const { before, after } = await fetchTwice(reply(1), reply(2))
  expect(after.count).toBe(2)
  expect(after.dogs).toBe(before.dogs)
})

test('a field named __proto__ stays data', async () => {
  const reply = (count) => JSON.parse(`{"__proto__":{"admin":true},"toys":[],"count":${count}}`)
  const { after } = await fetchTwice(reply(1), reply(2))
  expect(after.admin).toBeUndefined()
  expect(JSON.stringify(after)).toBe(JSON.stringify(reply(2)))
})

test('a cyclic value loads and refreshes', async () => {
  const litter = (name) => {
    const mother = { name, pups: [] }
    mother.pups.push({ mother }, { mother })
    return mother
  }
  const { after } = await fetchTwice(litter('Bella'), litter('Luna'))
  expect(after.name).toBe('Luna')
  expect(after.pups[1].mother.pups[0].mother.name).toBe('Luna')
})

test('a value nested 50,000 deep refreshes without overflowing the stack', async () => {
  const pedigree = (founder) => {
    let dog = { founder }
    for (let depth = 0; depth < 50_000; depth++) dog = { mother: dog }
    return dog
  }
  let dog = (await fetchTwice(pedigree('Bella'), pedigree('Luna'))).after
  while (dog.mother) dog = dog.mother
  expect(dog.founder).toBe('Luna')
})
