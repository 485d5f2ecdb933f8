import { createTable, rowAt } from '../page/table'
import { sleep } from '../page/tasks'
import type { CreateSubject, Row } from '../subjects/subject'
import { clock } from './clock'
import { latency, type OutageSample, outageQueries, patience } from './scenario'

/** Long enough for every first load, and past SWR's 2 s of deduplication. */
const calmBeforeOutage = 5000
const networkFailure = 'Failed to fetch'

export interface OutagePage {
  run: (duration: number, keepTrying: boolean, seed: number) => Promise<OutageSample>
}

export function createPage(createSubject: CreateSubject): OutagePage {
  return {
    run: async (duration, keepTrying, seed) => {
      Math.random = seededRandom(seed)
      // Leo Query leaves a failure unhandled when it gives up, which would end the run.
      addEventListener('unhandledrejection', (event) => {
        if (event.reason?.message === networkFailure) event.preventDefault()
      })
      let isDown = false
      let version = 1
      let requests = 0

      async function fetchRow(id: number): Promise<Row> {
        const fails = isDown
        const row = rowAt(id, version)
        if (fails) requests++
        await sleep(latency)
        if (fails) throw new TypeError(networkFailure)
        return row
      }

      const subject = createSubject({ rows: outageQueries, fetchRow, keepTrying })
      const table = createTable(subject, outageQueries)
      table.render()
      await advance(calmBeforeOutage)
      table.verifyShown(version, outageQueries)

      isDown = true
      subject.invalidateAll()
      await advance(duration)

      isDown = false
      version++
      const returnedAt = clock.now
      let recovery: number | null = null
      void table.untilShown(version, outageQueries).then(() => {
        recovery = clock.now - returnedAt
      })
      await advance(patience, () => recovery !== null)
      if (recovery !== null) table.verifyShown(version, outageQueries)
      return { requests, recovery }
    },
  }
}

/** Moves the virtual clock from timer to timer, letting React render and run its effects in between. */
async function advance(ms: number, isDone: () => boolean = () => false): Promise<void> {
  let hasEnded = false
  const end = setTimeout(() => {
    hasEnded = true
  }, ms)
  await settle()
  while (!hasEnded && !isDone()) {
    clock.next()
    await settle()
  }
  clearTimeout(end)
}

/** React's scheduler works in ordinary tasks, and a background task only runs when none is left. */
function settle(): Promise<void> {
  return scheduler.postTask(() => {}, { priority: 'background' })
}

declare const scheduler: {
  postTask: (task: () => void, options: { priority: 'background' }) => Promise<void>
}

/** The Park-Miller generator, so that each library's jitter repeats from run to run. */
function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1
  let state = seed
  return () => {
    state = (state * 48_271) % modulus
    return state / modulus
  }
}
