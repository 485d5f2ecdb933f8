import { nextTask, time } from '../page/tasks'
import { verify } from '../page/verify'
import { type CreateKennel, copiesPerRecord, type Dog, type Kennel, recordsPerList } from './contenders'

const warmUp = { lists: 50, passes: 3 }
const changes = { most: 500, budget: 500 }
/** Each list begins this many records after the one before, and so overlaps it. */
const listStride = recordsPerList / copiesPerRecord
/** A prime step spreads the changes over all the lists. */
const recordStride = 7919

export interface RecordsPage {
  warmUp: () => Promise<void>
  /** Makes an empty cache, and the replies for so many lists. */
  prepare: (lists: number) => void
  /** Loads so many more lists at once. This and `change` give milliseconds. */
  takeIn: (lists: number) => Promise<number>
  change: () => Promise<number>
}

function dogAt(index: number): Dog {
  return {
    id: `dog-${index}`,
    name: `Dog ${index}`,
    age: index % 15,
    tags: ['calm', 'chipped'],
    home: { town: `Town ${index % 97}`, street: `Street ${index}` },
  }
}

export function createPage(createKennel: CreateKennel): RecordsPage {
  let kennel: Kennel
  let replies: Dog[][] = []
  let loaded = 0

  function prepare(lists: number): void {
    const rows = Array.from({ length: lists }, (_, list) =>
      Array.from({ length: recordsPerList }, (_, row) =>
        dogAt((list * listStride + row) % (lists * listStride)),
      ),
    )
    // Parsed, as a server's would be, so that no two copies share an object.
    replies = JSON.parse(JSON.stringify(rows))
    kennel = createKennel(async (list) => replies[list] as Dog[])
    loaded = 0
  }

  const takeIn = (lists: number): Promise<number> =>
    time(() => Promise.all(Array.from({ length: lists }, () => kennel.load(loaded++))))

  /** The mean of many, each to another record. */
  async function change(): Promise<number> {
    let total = 0
    let count = 0
    for (; count < changes.most && total < changes.budget; count++) {
      const { id } = dogAt((count * recordStride) % (replies.length * listStride))
      await nextTask()
      total += await time(async () => kennel.rename(id, 'Renamed'))
    }
    const rows = replies.flatMap((_, list) => kennel.read(list) ?? [])
    verify('Rows cached', rows.length, replies.length * recordsPerList)
    verify('Copies changed', rows.filter((dog) => dog.name === 'Renamed').length, count * copiesPerRecord)
    return total / count
  }

  return {
    prepare,
    takeIn,
    change,
    warmUp: async () => {
      for (let pass = 0; pass < warmUp.passes; pass++) {
        prepare(warmUp.lists)
        await takeIn(warmUp.lists)
      }
      await change()
    },
  }
}
