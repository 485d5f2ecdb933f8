import { type EffectContext, type EffectOptions, effect } from '../effect/effect.js'
import { misuse } from '../platform/errors.js'
import type { Deps } from '../query/dependencies.js'
import { type FamilyOptions, queryFamily } from '../query/family.js'
import { declareField } from './field.js'
import { type Origin, originIn } from './origin.js'

/** What `queryFamily` takes, but for the fetcher. */
export type AdaptedQueryOptions<State, Value> = FamilyOptions<State, Value> & {
  /** Lists what the query depends on, besides its key. Default: nothing. */
  deps?: Deps<State>
}

/** What `effect` takes, and a name. */
export type AdaptedEffectOptions<State, Input, Result> = EffectOptions<State, Input, Result> & {
  /** The field's name, for a second effect of one endpoint. Default: the adapter's name and the endpoint's. */
  name?: string
}

interface FamilyDefinition {
  fetch(key: unknown, context: { signal: AbortSignal }): unknown
}

/** Declares the fields of a typed client, each named after its endpoint. Like a field, it holds no data. */
export class Adapter {
  private readonly _name: string
  /** Its families are declared wherever they are first used, and count as declared with it. */
  private readonly _origin: Origin
  private readonly _families = new Map<string, object>()

  constructor(name: string, file: string | undefined) {
    if (typeof name !== 'string' || !name)
      throw misuse(`a typed client's name must be a string, and not empty, not ${String(name)}`)
    this._name = name
    this._origin = originIn(file)
  }

  /** The same field each time. Its `at()` is its `at(emptyKey)`, so that the two share one entry. */
  _family(endpoint: string, define: () => FamilyDefinition, emptyKey?: object): object {
    const known = this._families.get(endpoint)
    if (known) return known
    const family = declareField(`${this._name} ${endpoint}`, queryFamily(define()), this._origin)
    const { at } = family
    family.at = (key = emptyKey) => at(key)
    this._families.set(endpoint, family)
    return family
  }

  /** `file` is where the app declares it. */
  _effect(
    endpoint: string,
    write: (input: unknown, context: EffectContext<unknown>) => unknown,
    options: object | undefined,
    file: string | undefined,
  ): object {
    const { name = `${this._name} ${endpoint}`, ...rest }: { name?: string } = options ?? {}
    return declareField(name, effect(write, rest), originIn(file))
  }
}
