import { type Effect as EffectNode, effect } from '../index.js'
import type { Effect, EffectState } from './effect.js'
import { type Engine, type Fields, shows, type Untyped } from './field.js'

type Field = Effect<Untyped>
type History = Omit<EffectState, 'isLoading'>

/** What `effect` was given, and how to make a snapshot of its field. */
export interface EffectSpec {
  _write(...args: unknown[]): Promise<void>
  _snapshot(state: EffectState): Field
}

/** A Leo effect as an effect of the engine, whose input is the list of arguments. */
export class EffectLink {
  readonly _kind = 'effect'
  readonly _spec: EffectSpec
  readonly _key: string
  readonly _engine: () => Engine
  _shown: Field
  _history: History
  _settled = 0

  constructor(spec: EffectSpec, key: string, field: Field, engine: () => Engine) {
    this._spec = spec
    this._key = key
    this._shown = field
    this._history = { error: field.error, errors: field.errors }
    this._engine = engine
  }

  /** The engine's field. It notes each outcome itself, so that the store shows it as `isLoading` ends. */
  _define(): unknown {
    const { _write: write } = this._spec
    return effect<Fields, unknown[], void>(async (args, { signal }) => {
      try {
        const result = await write(...args)
        if (!signal.aborted) this._note({ error: undefined, errors: this._history.errors })
        return result
      } catch (error) {
        if (!signal.aborted) this._note({ error, errors: [...this._history.errors, error] })
        throw error
      }
    })
  }

  _note(history: History): void {
    this._history = history
    this._settled++
  }

  _node(): EffectNode<Fields, unknown[], void> {
    return this._engine().getState()[this._key] as EffectNode<Fields, unknown[], void>
  }

  /** What a dependent query compares. */
  _version(): unknown {
    return this._settled
  }

  /** Takes in a snapshot that the app wrote over the field, to clear its error, say. */
  _adopt(written: Partial<Field> | undefined): void {
    if (written?.__type === 'Effect') this._history = { error: written.error, errors: written.errors ?? [] }
  }

  /** The snapshot for the Leo store: the same object until something changes. */
  _show(): Field {
    const { status, isPending } = this._node()
    // Only `resetQueries` makes an effect that has failed idle again.
    if (status === 'idle' && this._history.errors.length) this._history = { error: undefined, errors: [] }
    const state = { isLoading: isPending, ...this._history }
    if (!shows(this._shown, state)) this._shown = this._spec._snapshot(state)
    return this._shown
  }
}
