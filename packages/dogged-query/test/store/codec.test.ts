import fc from 'fast-check'
import { expect, test } from 'vitest'
import { comesBackSame, decode, encode } from '../../src/platform/codec'

const anyData = fc.anything({
  key: fc.oneof(fc.string(), fc.constantFrom('$dogged', 'content', '__proto__')),
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
})

test('any data comes back equal, also where it looks like a tagged value', () => {
  const comesBack = (value: unknown) => {
    expect(comesBackSame(value)).toBe(true)
    expect(decode(encode(value))).toStrictEqual(value)
  }
  fc.assert(fc.property(anyData, comesBack), { seed: 19, numRuns: 500 })
  comesBack({ $dogged: 'Date', content: 0 })
})

test('plain JSON data is written as JSON', () => {
  const dog = { name: 'Rex', tags: ['good'], age: 3, owner: null }
  expect(encode(dog)).toBe(JSON.stringify(dog))
})

class Dog {}
const cycle: unknown[] = []
cycle.push(cycle)

test.each([
  ['an instance of Dog', { best: [new Dog()] }],
  ['an instance of Pack', new (class Pack extends Set {})()],
  ['an instance of Array with fields of its own', Object.assign([1], { total: 9 })],
  ['an instance of URL', new URL('https://example.com')],
  ['a function', { bark() {} }],
  ['a symbol', [Symbol('dog')]],
  ['a field whose key is a symbol', { [Symbol('dog')]: 1 }],
  ['a cycle, or too many levels', cycle],
])('a value that holds %s is refused, by name', (cause, value) => {
  expect(comesBackSame(value)).toBe(false)
  expect(() => encode(value, 'the value of "dogs"')).toThrow(`the value of "dogs" holds ${cause}.`)
})

test('a kind of value from a later release is not taken for an object', () => {
  expect(() => decode('{"$dogged":"Temporal","content":1}')).toThrow('Unknown kind of value: Temporal')
})
