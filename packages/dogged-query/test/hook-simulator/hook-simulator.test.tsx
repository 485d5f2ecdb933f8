// @vitest-environment happy-dom
// For a longer search, set HOOK_SEEDS to a range such as 1-5000. A failure prints its seed and its fewest steps.
import * as hooks from 'dogged-query/react'
import { useEffect, useRef, useState } from 'react'
import { expect, test } from 'vitest'
import { scenarioOf } from './scenario'
import { type Guarantee, simulate } from './simulation'

const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.HOOK_SEEDS ?? '1-40').split('-').map(Number)

/** Leaves out each step without which the same guarantee is still broken. */
async function shrink(scenario, guarantee: Guarantee) {
  let { steps } = scenario
  for (const step of [...steps].reverse()) {
    const fewer = steps.filter((other) => other !== step)
    if ((await simulate({ ...scenario, steps: fewer }))?.guarantee === guarantee) steps = fewer
  }
  return { ...scenario, steps }
}

test('the hooks keep every guarantee through random steps', { timeout: 0 }, async () => {
  const failures: string[] = []
  for (let seed = FIRST_SEED; seed <= LAST_SEED && failures.length < 5; seed++) {
    const breach = await simulate(scenarioOf(seed))
    if (!breach) continue
    const fewest = await shrink(scenarioOf(seed), breach.guarantee)
    failures.push(`seed ${seed} broke "${breach.guarantee}": ${breach.detail}\n${JSON.stringify(fewest)}`)
  }
  expect(failures.join('\n\n')).toBe('')
})

const FAULTS: [Guarantee, string, object][] = [
  [
    'right key',
    'keeps the last value across a change of key',
    {
      useQuery(...args) {
        const result = hooks.useQuery(...args)
        const last = useRef(undefined)
        last.current = result.value ?? last.current
        return { ...result, value: last.current }
      },
    },
  ],
  [
    'no loop',
    'refetches whenever a request has ended',
    {
      useQuery(...args) {
        const result = hooks.useQuery(...args)
        const { updatedAt, isFetching, markStale } = result
        useEffect(() => {
          const timer = updatedAt && !isFetching ? setTimeout(markStale, 100) : undefined
          return () => clearTimeout(timer)
        })
        return result
      },
    },
  ],
  [
    'all shows',
    'never shows a second value',
    {
      useSuspenseQuery(...args) {
        const result = hooks.useSuspenseQuery(...args)
        const firsts = useRef({}).current
        const [path] = result.value.split('#')
        firsts[path] ??= result.value
        return { ...result, value: firsts[path] }
      },
    },
  ],
  [
    'nothing left',
    'stays a reader after unmounting',
    {
      useQuery(...args) {
        const result = hooks.useQuery(...args)
        const { watch } = result
        useEffect(() => void watch(), [watch])
        return result
      },
    },
  ],
  [
    'no complaint',
    'writes to the store during render',
    {
      useQuery(...args) {
        const result = hooks.useQuery(...args)
        hooks.useIsFetching(args[0])
        useState(() => result.trigger())
        return result
      },
    },
  ],
]

test.each(FAULTS)('"%s" catches a hook that %s', async (guarantee, _, faulty) => {
  const broken = new Set()
  for (let seed = 1; seed <= 60 && !broken.has(guarantee); seed++) {
    broken.add((await simulate(scenarioOf(seed), { ...hooks, ...faulty }))?.guarantee)
  }
  expect(broken).toContain(guarantee)
})
