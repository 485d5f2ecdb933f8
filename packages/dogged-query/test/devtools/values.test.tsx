// @vitest-environment happy-dom
import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { failing, manual } from '../support/fetchers'
import { withReact } from '../support/react'
import { change, details, press, rows, select, showPanel } from './panel'

withReact()

async function shown(value) {
  const { store, dogs } = dogStore(manual())
  dogs().setValue(typeof value === 'function' ? () => value : value)
  await showPanel(store)
  select('dogs')
  return { line: rows()[0].replace(/^.*? readers /, ''), full: details().querySelector('pre').textContent }
}

const cyclic = { name: 'Rex', friends: [] }
cyclic.friends.push(cyclic)
const shared = { id: 1 }
class Dog {
  name = 'Rex'
}
const unreadable = new Proxy(new Dog(), {
  ownKeys() {
    throw new Error('no')
  },
})

function formWithPhoto() {
  const form = new FormData()
  form.append('photo', new File(['woof'], 'rex.png'))
  return form
}

test.each([
  ['undefined', () => undefined],
  ['[Blob(3 B), FormData {"photo" => File("rex.png", 4 B)}]', () => [new Blob(['yap']), formWithPhoto()]],
  ['[null, NaN, 1n, Symbol(dog)]', () => [null, Number.NaN, 1n, Symbol('dog')]],
  [
    '{"a b": Date(1970-01-01T00:00:00.000Z), c: Date(invalid)}',
    () => ({ 'a b': new Date(0), c: new Date('?') }),
  ],
  ['Map {"a" => Set [1, 2]}', () => new Map([['a', new Set([1, 2])]])],
  [
    '[Dog {name: "Rex"}, Uint8Array [1, 2], TypeError: no]',
    () => [new Dog(), Uint8Array.of(1, 2), new TypeError('no')],
  ],
  ['{name: "Rex", friends: [[cycle]]}', () => cyclic],
  ['[{id: 1}, {id: 1}]', () => [shared, shared]],
  ['{bark: [function bark]}', () => ({ bark() {} })],
  [
    'Dog {name: "Rex", age: [getter]}',
    () => Object.defineProperty(new Dog(), 'age', { enumerable: true, get: () => expect.unreachable() }),
  ],
  ['[[unreadable]', () => [unreadable]],
])('a value reads %s', async (text, value) => {
  expect((await shown(value())).line).toBe(text)
})

test('a huge value is cut short', async () => {
  const { line, full } = await shown(Array.from({ length: 100_000 }, (_, id) => ({ id })))
  expect([line.length, full.length]).toEqual([161, 20_001])
  expect(full.at(-1)).toBe('…')
})

test('a very deep value is cut short', async () => {
  let value = new Set()
  for (let depth = 0; depth < 20_000; depth++) value = new Set([value])
  expect((await shown(value)).full).toContain('[too deep]')
})

test('markup in a value, a key or an error stays text', async () => {
  const markup = '<img src=x alt=dog>'
  const { store, dogs, setBreed } = dogStore(failing(new Error(markup)), { retry: 0 })
  const { container } = await showPanel(store)
  await change(() => [setBreed(markup), dogs().setValue(markup), dogs().trigger()])
  select('dogs')
  expect(details().textContent.split(markup)).toHaveLength(4)
  expect(container.querySelector('img')).toBeNull()
  await press('Timeline', 'tab')
  await press('As text')
  expect(container.textContent.split(markup)).toHaveLength(3)
  expect(container.querySelector('img')).toBeNull()
})
