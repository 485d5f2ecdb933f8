import { describe, expect, it } from 'vitest'
import { Ledger } from '../../src/ledger/ledger.js'
import { contains, including, instant, MOST_CHANGES, NEVER } from '../../src/ledger/reading.js'
import { Broken, playHistory } from './history.js'

const SEEDS = Array.from({ length: 3000 }, (_, index) => index + 1)

function faultsFound(methods) {
  const kinds = new Set()
  for (const seed of SEEDS.slice(0, 400)) {
    try {
      playHistory(seed, () => Object.assign(new Ledger(), methods))
    } catch (error) {
      if (!(error instanceof Broken)) throw error
      kinds.add(error.kind)
    }
  }
  return [...kinds]
}

describe('on random histories', () => {
  it('a change shows once, a refused one goes, and the tabs end with what the server has', () => {
    for (const seed of SEEDS) expect(() => playHistory(seed)).not.toThrow()
  })

  it.each([
    [
      'lays a patch over a reading that may have it',
      'twice',
      { _applied: (patch, list) => list && patch._update(list) },
    ],
    ['never waits', 'missing', { _mustWait: () => false }],
    [
      'always waits while a write is pending',
      'frozen',
      {
        _mustWait() {
          return this._log.length > 0
        },
      },
    ],
    ['keeps a refused patch', 'refused', { _lift() {} }],
    ['never goes stale', 'settled', { _raise() {} }],
    ['forgets the writes that are done', 'fresh', { _noteDone() {} }],
    ['is always stale', 'endless', { _owedSince: () => 1 }],
  ])('a ledger that %s is caught', (_fault, kind, methods) => {
    expect(faultsFound(methods)).toContain(kind)
  })
})

const read = (value, from, to, more?) => ({
  _value: value,
  _from: from,
  _to: to,
  _updatedAt: 0,
  _source: 'test',
  ...more,
})

function ledgerOf(...readings) {
  const ledger = new Ledger()
  for (const reading of readings) ledger._merge(reading)
  ledger._settle()
  return ledger
}

describe('a version', () => {
  it.each([
    ['settles two reads that overlap', read('old', 2, 4, { _version: 1 }), 'new', NEVER],
    [
      'does not hold against a read that began after the last one ended',
      read('again', 6, 7, { _version: 1 }),
      'again',
      NEVER,
    ],
    ['that is missing leaves the later start showing, and stale', read('later', 2, 4), 'later', 5],
  ])('%s', (_name, second, shown, owedSince) => {
    const first = read('new', 1, 5, { _version: 2 })
    for (const ledger of [ledgerOf(first, second), ledgerOf(second, first)])
      expect([ledger._layered, ledger._owedSince()]).toEqual([shown, owedSince])
  })
})

it('doubts two reads of one instant that differ', () => {
  expect(ledgerOf(read('a', 1, 2), read('b', 1, 2))._owedSince()).toBe(2)
})

it('does not show an earlier pending write over a later one that another tab has folded', () => {
  const [earlier, later] = [10, 11].map((at) => ({ _id: `${at}`, _order: at, _from: at, _to: Infinity }))
  const base = read('first', 1, 2)
  const ledger = ledgerOf(base)
  ledger._lay({ _write: earlier, _update: () => 'earlier' })
  ledger._lay({ _write: later, _update: () => 'later' })
  ledger._merge(including(base, { ...later, _to: 12 }, 'later'))
  ledger._settle()
  expect(ledger._layered).toBe('later')
})

it('no longer says that it lacks a write which it has forgotten, and still knows of later ones', () => {
  let reading = read(0, 1, 2)
  for (let at = 10; at < 12 + MOST_CHANGES; at++) reading = including(reading, instant(`${at}`, at), at)
  const pending = { _id: 'pending', _order: 20, _from: 20, _to: Infinity }
  expect([instant('10', 10), instant('30', 30), pending].map((write) => contains(reading, write))).toEqual([
    'unknown',
    'yes',
    'no',
  ])
})

it('runs each updater of a long queue twice in all as it drains', () => {
  const ledger = ledgerOf(read(0, 1, 2))
  let runs = 0
  const patches = Array.from({ length: 1000 }, (_, index) => ({
    _write: { _id: `${index}`, _order: 10 + index, _from: Infinity, _to: Infinity },
    _update(count) {
      runs++
      return count + 1
    },
  }))
  for (const patch of patches) {
    ledger._lay(patch)
    ledger._settle()
  }
  patches.forEach((patch, index) => {
    Object.assign(patch._write, { _from: 5000 + 2 * index, _to: 5001 + 2 * index })
    ledger._confirm(patch)
    ledger._settle()
  })
  expect([ledger._layered, runs]).toEqual([1000, 2000])
})
