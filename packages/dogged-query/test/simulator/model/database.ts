import { type Dog, FIRST_PAGE, type Target, type Value, type WriteInput } from './resources.js'

/** The one dog that can be removed. Only arrays hold it. */
export const STRAY = 2

/** The server's truth. */
export class Database {
  applied: WriteInput[] = []
  /** By resource. */
  versions: Record<string, number> = {}
  /** By dog. */
  ages = [0, 0, 0]

  constructor(readonly hasRecords: boolean) {}

  /** `applied` are the writes to count. */
  read(target: Target, key: string, cursor?: number, applied = this.applied): Value {
    const resource = `${target}/${key}`
    const writes = (cursor ?? FIRST_PAGE) === FIRST_PAGE ? applied : []
    const items = writes.filter(({ resources }) => resources.includes(resource)).map(({ id }) => id)
    const value: Value = { target, key, version: this.versions[resource] ?? 0, items }
    const dogs = this.hasRecords && this.dogsOf(target, cursor, applied)
    if (cursor !== undefined) value.cursor = cursor
    if (dogs)
      value.dogs = applied.some((write) => write.removes) ? dogs.filter(({ id }) => id !== STRAY) : dogs
    return value
  }

  dog(id: number, applied = this.applied): Dog {
    const marks = applied.filter(({ dog, removes }) => dog === id && !removes).map((write) => write.id)
    return { id, marks, age: this.ages[id], edition: marks.length + this.ages[id] }
  }

  change(resource: string) {
    this.versions[resource] = (this.versions[resource] ?? 0) + 1
    return this.versions[resource]
  }

  private dogsOf(target: Target, cursor: number | undefined, applied: WriteInput[]): Dog[] | undefined {
    const dog = (id: number) => this.dog(id, applied)
    const brief = (id: number) => {
      const { age, ...rest } = dog(id)
      return rest
    }
    if (target === 'list') return [dog(0), dog(1), dog(STRAY)]
    if (target === 'item0') return [{ ...dog(0), mate: brief(1) }]
    if (target === 'item1') return [dog(1), brief(STRAY)]
    if (target === 'feed') return [brief(cursor % 3)]
    if (target === 'ticker') return [dog(0)]
    if (target === 'news') return [dog(1)]
  }
}
