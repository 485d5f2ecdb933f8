import { createTable, rowAt, type Table } from '../page/table'
import { nextTask, sleep, time } from '../page/tasks'
import { verify } from '../page/verify'
import type { CreateSubject, Subject } from '../subjects/subject'

const warmUp = { rows: 200, passes: 3 }
const updates = { most: 500, budget: 500 }
/** A prime step spreads the updates over the whole tree. */
const rowStride = 7919

/** Each step but `warmUp` and `verify` gives milliseconds. */
export interface SpeedPage {
  warmUp: () => Promise<void>
  mount: (rows: number) => Promise<number>
  update: () => Promise<number>
  invalidate: () => Promise<number>
  /** Lets trailing work finish, then checks the DOM and the number of requests. */
  verify: () => Promise<void>
}

export function createPage(createSubject: CreateSubject): SpeedPage {
  // Warm-up caches stay alive, so that freeing them is not taken off the measured heap.
  const kept: unknown[] = []
  let subject: Subject
  let table: Table
  let rows = 0
  let version = 0
  let rowsAtVersion = 0
  let requests = 0
  let expectedRequests = 0

  function timeUntilShown(count: number, action: () => void): Promise<number> {
    version++
    rowsAtVersion = count
    const shown = table.untilShown(version, count)
    return time(() => {
      action()
      return shown
    })
  }

  async function mount(count: number): Promise<number> {
    rows = count
    expectedRequests += rows
    const creation = await time(async () => {
      subject = createSubject({
        rows,
        keepTrying: false,
        isForSpeed: true,
        fetchRow: async (id) => {
          requests++
          return rowAt(id, version)
        },
      })
    })
    table = createTable(subject, rows)
    return creation + (await timeUntilShown(rows, table.render))
  }

  /** The mean of many, since one update is close to the clock's resolution. */
  async function update(): Promise<number> {
    let total = 0
    let count = 0
    for (; count < updates.most && total < updates.budget; count++) {
      await nextTask()
      total += await timeUntilShown(1, () => subject.setRow(rowAt((count * rowStride) % rows, version)))
    }
    return total / count
  }

  function invalidate(): Promise<number> {
    expectedRequests += rows
    return timeUntilShown(rows, subject.invalidateAll)
  }

  return {
    mount,
    update,
    invalidate,
    warmUp: async () => {
      for (let pass = 0; pass < warmUp.passes; pass++) {
        await mount(warmUp.rows)
        await nextTask()
        await invalidate()
        if (pass === 0) await update()
        await nextTask()
        table.unmount()
        kept.push(subject, table)
      }
    },
    verify: async () => {
      await sleep(20)
      table.verifyShown(version, rowsAtVersion)
      verify('Requests', requests, expectedRequests)
    },
  }
}
