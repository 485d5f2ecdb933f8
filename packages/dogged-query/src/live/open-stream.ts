import { ignore, misuse } from '../platform/errors.js'
import type { Send } from '../retry/task.js'
import type { Clock } from '../store/clock.js'
import { type StreamHints, withHints } from './stream-hints.js'

/** An item that follows another within this many microtasks is part of its burst. Generators need some ten a level. */
const BURST_GAP = 100
export const LONGEST_BURST = 1000

/** Hermes has no `Symbol.asyncIterator`, so Babel gives that method a name. */
type Source = Partial<AsyncIterable<unknown>> & { '@@asyncIterator'?(): AsyncIterator<unknown> }

type Step = { _item: unknown; _at: number } | { _error: unknown } | 'end'

/** One opening of a stream's source. It stays open from one run to the next. */
export class OpenStream {
  private readonly _controller = new AbortController()
  private readonly _field: string
  private readonly _clock: Clock
  private _items: AsyncIterator<unknown> | undefined
  private _isPulling = true
  /** What has come and has not been taken. */
  private _step: Step | undefined
  private _wake: () => void = ignore

  constructor(field: string, clock: Clock, open: Send<unknown>, hints: Omit<StreamHints, '_noteLife'>) {
    const signal = withHints(this._controller.signal, { ...hints, _noteLife: () => this._wake() })
    this._field = field
    this._clock = clock
    this._follow(async () => {
      this._items = this._iterate(await open(() => signal))
      return signal.aborted ? this._finish() : this._items.next()
    })
  }

  _hasFailed(): boolean {
    return typeof this._step === 'object' && '_error' in this._step
  }

  /** Waits for any sign of life. Says whether the source has ended, and throws what it threw. */
  async _listen(): Promise<'item' | 'life' | 'end'> {
    this._pull()
    if (!this._step) await new Promise<void>((wake) => (this._wake = wake))
    const step = this._step
    if (!step || step === 'end') return step ?? 'life'
    if ('_error' in step) throw step._error
    return 'item'
  }

  /** The item that has come and those that follow it at once, and when that was, by the store's clock. */
  async _takeBurst(): Promise<[items: unknown[], heardAt: number]> {
    const burst: unknown[] = []
    let heardAt = Infinity
    for (let idle = 0; idle < BURST_GAP && burst.length < LONGEST_BURST; idle++) {
      const step = this._step
      if (typeof step === 'object' && '_item' in step) {
        burst.push(step._item)
        heardAt = Math.min(heardAt, step._at)
        this._step = undefined
        this._pull()
        idle = 0
      }
      await undefined
    }
    return [burst, heardAt]
  }

  _close(reason: unknown): void {
    this._controller.abort(reason)
    this._finish().catch(ignore)
  }

  private async _finish(): Promise<IteratorResult<unknown>> {
    await this._items?.return?.()
    return { done: true, value: undefined }
  }

  private _iterate(iterable: unknown): AsyncIterator<unknown> {
    const source = iterable as Source | undefined
    const items = source?.[Symbol.asyncIterator]?.() ?? source?.['@@asyncIterator']?.()
    if (items) return items
    // The status makes it a failure for good, rather than an outage to wait out.
    throw Object.assign(misuse(`the source of "${this._field}" must give an async iterable`), { status: 400 })
  }

  private _pull(): void {
    if (this._isPulling || this._step || this._controller.signal.aborted) return
    this._isPulling = true
    this._follow(() => (this._items as AsyncIterator<unknown>).next())
  }

  private async _follow(next: () => Promise<IteratorResult<unknown>>): Promise<void> {
    try {
      const { done, value } = await next()
      this._step = done ? 'end' : { _item: value, _at: this._clock._tick() }
    } catch (error) {
      this._step = { _error: error }
    }
    this._isPulling = false
    this._wake()
  }
}
