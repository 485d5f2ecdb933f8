import { isDeepStrictEqual } from 'node:util'
import { dehydrate, disposeQueries, hydrate, queries, queryFamily } from 'dogged-query'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'

const RUNS = { seed: 1, numRuns: 500 }

// Few atoms, and ones that look like each other or like the encoding's own syntax, so that pairs nearly collide.
const LOOKALIKES = [
  ...[0, 1, 1n, -1, 1e21, Number.NaN, Infinity, true, false, null, undefined],
  ...[
    '',
    '1',
    '1n',
    'NaN',
    'null',
    'undefined',
    'true',
    '"',
    '\\',
    ',',
    '1,1',
    '[]',
    '\n',
    '\ud800',
    'Date[1]',
  ],
]

const keysOf = (atom: fc.Arbitrary<unknown>) =>
  fc.letrec((tie) => {
    const few = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { maxLength: 2 })
    const name = fc.constantFrom('a', 'b', '', '1', '__proto__', 'constructor', 'a":1,"b')
    return {
      key: fc.oneof(
        { maxDepth: 3 },
        atom,
        fc.constantFrom(0, 1).map((time) => new Date(time)),
        few(tie('key')),
        few(tie('key')).map((items) => new Set(items)),
        few(fc.tuple(tie('key'), tie('key'))).map((pairs) => new Map(pairs)),
        few(fc.tuple(name, tie('key'))).map(Object.fromEntries),
      ),
    }
  }).key

const lookalike = keysOf(fc.constantFrom(...LOOKALIKES))
const anyKey = keysOf(
  fc.oneof(
    fc.constantFrom(...LOOKALIKES),
    fc.string({ unit: 'binary' }),
    // -0 and 0 are one key.
    fc.double().map((number) => number + 0),
    fc.bigInt(),
    fc.date({ noInvalidDate: true }),
  ),
)

/** A deep copy with every object, set and map in the opposite order. */
function reversed(key: unknown): unknown {
  if (typeof key !== 'object' || !key) return key
  if (key instanceof Date) return new Date(key)
  if (Array.isArray(key)) return key.map(reversed)
  if (key instanceof Set) return new Set([...key].map(reversed).reverse())
  if (key instanceof Map) return new Map([...key].map((pair) => pair.map(reversed)).reverse() as never)
  return Object.fromEntries(
    Object.entries(key)
      .map(([name, part]) => [name, reversed(part)])
      .reverse(),
  )
}

/** A field that is `undefined` equals a missing one. */
function content(key: unknown): unknown {
  if (typeof key !== 'object' || !key || key instanceof Date) return key
  if (Array.isArray(key)) return key.map(content)
  if (key instanceof Set) return new Set([...key].map(content))
  if (key instanceof Map) return new Map([...key].map((pair) => pair.map(content)) as never)
  const defined = Object.entries(key).filter(([, part]) => part !== undefined)
  return Object.fromEntries(defined.map(([name, part]) => [name, content(part)]))
}

function withFamily<Result>(use: (family, store) => Result): Result {
  const store = createStore(queries(() => ({ dog: queryFamily(() => 'fetched') })))
  try {
    return use(store.getState().dog, store)
  } finally {
    disposeQueries(store)
  }
}

test('keys of equal content share an entry, in whatever order their parts were added', () => {
  const property = fc.property(anyKey, (key) =>
    withFamily((family) => {
      family.at(key).setValue('Rex')
      expect(family.at(reversed(key)).value).toBe('Rex')
    }),
  )
  fc.assert(property, RUNS)
})

test('keys of different content never share an entry', () => {
  const property = fc.property(fc.array(lookalike, { minLength: 40, maxLength: 40 }), (keys) =>
    withFamily((family) => {
      for (const [index, key] of keys.entries()) {
        const first = keys.findIndex((other) => isDeepStrictEqual(content(other), content(key)))
        expect(family.at(key).value).toBe(first < index ? first : undefined)
        family.at(key).setValue(first)
      }
    }),
  )
  fc.assert(property, { ...RUNS, numRuns: 100 })
})

test('a key comes back from a saved form in JSON with its content and its types', () => {
  const property = fc.property(anyKey, (key) => {
    const text = withFamily((family, store) => {
      family.at(key).setValue('Rex')
      return JSON.stringify(dehydrate(store))
    })
    withFamily((family, store) => {
      hydrate(store, JSON.parse(text))
      const restored = family.entries().map(([found, { value }]) => [found, value])
      expect(isDeepStrictEqual(restored, [[content(key), 'Rex']])).toBe(true)
      expect(family.at(key).value).toBe('Rex')
    })
  })
  fc.assert(property, RUNS)
})

test('what cannot be compared is refused by name, however deep in the key it is', () => {
  const cyclic: unknown[] = []
  cyclic.push(cyclic)
  const refused = fc.constantFrom(
    [() => {}, 'function'],
    [Symbol(), 'symbol'],
    [/a/, 'RegExp'],
    [cyclic, 'cycle'],
  )
  const wrapper = fc.constantFrom(
    (part, other) => [other, part],
    (part, other) => ({ other, part }),
    (part, other) => new Set([other, part]),
    (part, other) => new Map([[part, other]]),
    (part, other) => new Map([[other, part]]),
  )
  const property = fc.property(refused, fc.array(wrapper), lookalike, ([part, name], wrappers, other) =>
    withFamily((family) => {
      const key = wrappers.reduce((inner, wrap) => wrap(inner, other), part)
      expect(() => family.at(key)).toThrow(`the key of "dog" holds a ${name}`)
    }),
  )
  fc.assert(property, { ...RUNS, numRuns: 200 })
})
