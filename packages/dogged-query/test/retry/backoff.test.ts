import {
  calculateBackoffDelay,
  constantBackoff,
  exponentialBackoff,
  linearBackoff,
  withJitter,
} from 'dogged-query'
import { expect, test } from 'vitest'

const delays = (backoff, count) =>
  Array.from({ length: count }, (_, attempt) => backoff(attempt, new Error('down')))

test('the default backoff retries at once, then doubles from 1 s up to 30 s', () => {
  expect(delays(calculateBackoffDelay, 9)).toEqual([
    0, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000, 30_000,
  ])
})

test('the default backoff stays at 30 s after thousands of attempts', () => {
  expect(calculateBackoffDelay(5000)).toBe(30_000)
})

test('constantBackoff retries at once, then at a fixed distance', () => {
  expect(delays(constantBackoff(250), 4)).toEqual([0, 250, 250, 250])
})

test('linearBackoff grows by its step up to its maximum', () => {
  expect(delays(linearBackoff({ step: 200, max: 500 }), 5)).toEqual([0, 200, 400, 500, 500])
})

test('exponentialBackoff doubles its base up to its maximum', () => {
  expect(delays(exponentialBackoff({ base: 100, max: 500 }), 6)).toEqual([0, 100, 200, 400, 500, 500])
})

test('withJitter keeps the first retry immediate', () => {
  expect(withJitter(calculateBackoffDelay)(0, new Error('down'))).toBe(0)
})

test('withJitter spreads delays without passing the delay that it wraps', () => {
  const jittered = delays(withJitter(constantBackoff(1000)), 200).slice(1)
  expect(new Set(jittered).size).toBeGreaterThan(20)
  expect(Math.min(...jittered)).toBeGreaterThanOrEqual(0)
  expect(Math.max(...jittered)).toBeLessThanOrEqual(1000)
})

test('withJitter hands the failure on', () => {
  const error = new Error('down')
  const seen = []
  withJitter((...args) => seen.push(args))(3, error)
  expect(seen).toEqual([[3, error]])
})

test.each([
  ['a negative constant', () => constantBackoff(-1), /-1/],
  ['a NaN step', () => linearBackoff({ step: Number.NaN, max: 10 }), /step/],
  ['a negative maximum', () => linearBackoff({ step: 1, max: -10 }), /max/],
  ['a base given as text', () => exponentialBackoff({ base: '100', max: 500 }), /base/],
])('%s is refused where it is given', (_, make, message) => {
  expect(make).toThrow(message)
})
