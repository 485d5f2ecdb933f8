import { query } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, makeStore, sleep, withFakeClock } from '../connection/harness.js'
import { manual } from '../support/fetchers.js'

withFakeClock()

test('a query whose wait has just ended never gets a new upstream value with an old derived one', async () => {
  for (let gap = 0; gap <= 20; gap++) {
    const [summary, digest] = [manual(), manual()]
    const store = makeStore(() => ({
      owner: query(manual(), undefined, { initialValue: 'Ann' }),
      summary: query(summary, (state) => [state.owner]),
      digest: query(digest, (state) => [state.owner, state.summary]),
    }))
    store.now.digest.watch()
    await advance()
    summary.last.resolve('of Ann')
    for (let left = gap; left > 0; left--) await undefined
    store.now.owner.setValue('Bo')
    await advance()
    expect(digest.calls.map(({ context }) => context.deps)).not.toContainEqual(['Bo', 'of Ann'])
  }
})

test('a query waits for the whole chain above it, so a new value never meets one derived from the old', async () => {
  const copy = ({ deps: [value] }) => sleep(10).then(() => value)
  const pairs = []
  const store = makeStore(() => ({
    a: query(manual(), undefined, { initialValue: 1 }),
    b: query(copy, (state) => [state.a]),
    c: query(copy, (state) => [state.b]),
    d: query(
      ({ deps }) => pairs.push(deps),
      (state) => [state.a, state.c],
    ),
  }))
  store.now.d.watch()
  await advance(100)
  store.now.a.setValue(2)
  await advance(100)
  expect(pairs).toEqual([
    [1, 1],
    [2, 2],
  ])
})
