import { type Dog, FIRST_PAGE, type Target, type Value, type WriteInput } from './resources.js'

/** The one dog that can be removed. Only arrays hold it. */
export const STRAY = 2

/** A brief copy lacks some fields of a row, and a row has shorter forms of some fields of a detail. */
type Form = 'brief' | 'row' | 'detail'

/** The fields that change with a dog's age: a number, a union and a map. */
export const fieldsAt = (age: number) => ({
  age,
  state: [{ type: 'asleep' }, { type: 'walking', km: age }, { type: 'ill', reason: `bug ${age}` }][age % 3],
  tags: { [`tag ${age}`]: age, ...(age % 2 && { odd: age }) },
})

/** The server's truth. */
export class Database {
  applied: WriteInput[] = []
  /** By resource. */
  versions: Record<string, number> = {}
  /** By dog. */
  ages = [0, 0, 0]
  /** By dog: how often it has had a new keeper. */
  moves = [0, 0, 0]

  constructor(
    readonly hasRecords: boolean,
    readonly hasShapes: boolean,
  ) {}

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

  copyOf(id: number, form: Form, applied = this.applied): Dog {
    const marks = applied.filter(({ dog, removes }) => dog === id && !removes).map((write) => write.id)
    const age = this.ages[id]
    const move = this.moves[id]
    const brief = { id, marks, edition: marks.length + age + move }
    if (form === 'brief') return brief
    if (!this.hasShapes) return { ...brief, age }
    const name = `keeper ${move}`
    const keeper = form === 'detail' ? { name, address: { city: `city ${move}` } } : { name }
    return { ...brief, ...fieldsAt(age), keeper, story: form === 'detail' ? `${name}, and more` : name }
  }

  change(resource: string) {
    this.versions[resource] = (this.versions[resource] ?? 0) + 1
    return this.versions[resource]
  }

  private dogsOf(target: Target, cursor: number | undefined, applied: WriteInput[]): Dog[] | undefined {
    const dog = (id: number, form: Form = 'row') => this.copyOf(id, form, applied)
    if (target === 'list') return [dog(0), dog(1), dog(STRAY)]
    if (target === 'item0') return [{ ...dog(0, 'detail'), mate: dog(1, 'brief') }]
    if (target === 'item1') return [dog(1, 'detail'), dog(STRAY, 'brief')]
    if (target === 'feed') return [dog(cursor % 3, 'brief')]
    if (target === 'ticker') return [dog(0)]
    if (target === 'news') return [dog(1)]
  }
}
