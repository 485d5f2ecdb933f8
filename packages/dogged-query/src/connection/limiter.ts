import type { Job } from '../retry/job.js'

/** Lets so many requests be in flight, and the rest go in the order that they came. */
export class Limiter {
  readonly _concurrency: number
  _admitted = new Set<Job>()
  _queue = new Map<Job, () => void>()

  constructor(concurrency: number) {
    this._concurrency = concurrency
  }

  /** Takes a place, with a promise only if there is a wait for it. That also ends if the job is interrupted. */
  _enter(job: Job, isFirst: boolean): Promise<void> | undefined {
    if (this._admitted.size + 1 <= this._concurrency) return void this._admitted.add(job)
    return new Promise((admit) => {
      this._queue = isFirst ? new Map([[job, admit], ...this._queue]) : this._queue.set(job, admit)
      job._interrupt = () => admit()
    })
  }

  _leave(job: Job): void {
    this._queue.delete(job)
    const [next] = this._queue
    if (!this._admitted.delete(job) || !next) return
    this._queue.delete(next[0])
    this._admitted.add(next[0])
    next[1]()
  }
}
