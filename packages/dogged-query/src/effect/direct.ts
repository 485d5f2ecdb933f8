// Sends the calls of an effect that has no outbox, each as soon as it waits for nothing.

import { isSent } from '../ledger/patch.js'
import { guarded, ignore } from '../platform/errors.js'
import { Call } from './call.js'
import { type Creation, type Creations, creationsOf } from './creations.js'
import type { Dispatcher } from './dispatcher.js'
import type { EffectNode } from './effect-node.js'
import { type Created, createdBy, creationOf, savedIdIn, subjectOf } from './relations.js'
import { sendCall } from './send.js'

/** The unfinished calls of one subject, oldest first, and each effect's last result since there were none. */
interface Line {
  readonly _subject: string
  readonly _calls: DirectCall[]
  readonly _results: Map<EffectNode, unknown>
}

/** Runs `send` when the effect allows it. */
type Schedule = (send: () => Promise<void>) => void

/** A call on its way, which may wait for its delay, for ids, and for the calls before it in its line. */
class DirectCall {
  private readonly _call: Call
  private readonly _schedule: Schedule
  private readonly _creations: Creations
  private readonly _lines: Map<string, Line>
  private readonly _created: Created | undefined
  /** What it has said of the id that it creates. A later call with that id takes over. */
  private _creation: Creation | undefined
  private _line: Line | undefined
  private _needs: string[] = []
  /** How many of its delay and the reading of stored calls it still waits for. */
  private _waits = 0
  private _hasStarted = false
  private _unwatch: () => void = ignore

  constructor(call: Call, schedule: Schedule) {
    const { _node: node } = call
    const { _runtime: runtime } = node
    const subject = subjectOf(node, call._input)
    this._call = call
    this._schedule = schedule
    this._creations = creationsOf(runtime)
    this._lines = runtime._feature('lines', () => new Map())
    this._created = createdBy(node, call._input)
    if (this._created) {
      this._creation = { _isTemporary: this._created.isTemporary }
      this._creations._set(this._created.id, this._creation)
    }
    this._join(subject)
    if (node._options.latestWins) this._replaceUnsent()
    call._promise.catch((error) => this._end(error))

    this._creations._beforeKnown._wait()?.then(this._addWait())
    call._due?.then(this._addWait())
    this._followIds()
  }

  /** Returns the function that ends the wait. */
  private _addWait(): () => void {
    this._waits++
    return () => {
      this._waits--
      if (this._call._isCurrent()) this._followIds()
    }
  }

  private _followIds(): void {
    const { _call: call, _creations: creations } = this
    this._useSavedIds()
    const needs = new Set([...this._needs, ...creations._idsIn(call._input)])
    this._needs = [...needs].filter((id) => id !== this._created?.id)
    this._unwatch()
    this._unwatch = creations._watch(this._needs, (isCancelled) => {
      if (isCancelled) return call._cancel()
      this._useSavedIds()
      // The call that created the id has yet to settle.
      Promise.resolve().then(() => this._review())
    })
    this._review()
  }

  private _useSavedIds(): void {
    const { _call: call } = this
    if (call._useSavedIds()) this._join(guarded(() => subjectOf(call._node, call._input)))
  }

  private _review(): void {
    const { _call: call, _created: created } = this
    if (this._hasStarted || !call._isCurrent()) return
    const needed = this._needs.map((id) => this._creations._get(id))
    const failure = needed.find((creation) => creation?._failure)?._failure
    if (failure) call._fail(failure._error)
    // A call never waits for one that needs the id which it creates, since neither would ever go.
    const first = this._line?._calls.find((other) => !created || !other._needs.includes(created.id)) ?? this
    const lacksId = needed.some((creation) => creation?._savedId === undefined)
    if (lacksId || this._waits || first !== this) return
    this._hasStarted = true
    this._schedule(() => this._send())
  }

  private async _send(): Promise<void> {
    const { _call: call, _created: created } = this
    const { _node: node } = call
    let result: unknown
    try {
      result = await sendCall(call, call, node._options, this._line?._results.get(node))
    } catch (error) {
      return call._fail(error as Error)
    }
    if (!call._isCurrent()) return
    this._line?._results.set(node, result)
    if (created) {
      const savedId = savedIdIn(node, created.id, result)
      this._creations._set(created.id, creationOf(node._name, created, savedId))
      call._showAsSaved(created.id, savedId)
    }
    call._succeed(result)
    this._end()
  }

  private _replaceUnsent(): void {
    const { _call: call } = this
    for (const other of [...(this._line?._calls ?? [])]) {
      const { _call: old } = other
      if (old === call || old._node !== call._node || !old._isCurrent() || isSent(old._changes)) continue
      old._follow(call)
      Call._abortAll([old])
      other._end()
    }
  }

  private _join(subject: string | undefined): void {
    if (subject === this._line?._subject) return
    this._leaveLine()
    if (subject === undefined) return
    this._line = this._lines.get(subject) ?? { _subject: subject, _calls: [], _results: new Map() }
    this._lines.set(subject, this._line)
    // Calls move to the line of a saved id in any order.
    const { _calls: calls } = this._line
    let index = calls.length
    while ((calls[index - 1]?._call._changes._order ?? 0) > this._call._changes._order) index--
    calls.splice(index, 0, this)
  }

  private _leaveLine(): void {
    const { _line: line } = this
    if (!line) return
    this._line = undefined
    line._calls.splice(line._calls.indexOf(this), 1)
    if (line._calls.length) Promise.resolve().then(() => line._calls[0]?._review())
    else this._lines.delete(line._subject)
  }

  private _end(error: Error = new Error(`"${this._call._node._name}" was replaced`)): void {
    const { _call: call, _created: created, _creations: creations } = this
    this._unwatch()
    this._leaveLine()
    if (created && creations._get(created.id) === this._creation) {
      creations._set(created.id, { ...this._creation, _failure: { _error: error } }, call._outcome === 'idle')
    }
  }
}

const NOTHING_KEPT = { parked: [] }

/** With `serial`, a call that is ready goes once the one before it has been answered. */
export function directDispatcher(node: EffectNode): Dispatcher {
  const queue: (() => Promise<void>)[] = []
  const sendInTurn = async (): Promise<void> => {
    for (; queue[0]; queue.shift()) await queue[0]()
  }
  const schedule: Schedule = (send) => {
    if (!node._options.serial) send()
    else if (queue.push(send) === 1) sendInTurn()
  }
  return {
    _describe: () => NOTHING_KEPT,
    _dispatch: (call) => void new DirectCall(call, schedule),
  }
}
