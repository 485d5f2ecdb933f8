import type { Job } from '../retry/job.js'

/** Lets so many requests be in flight, and the rest go in the order that they came. */
export class Limiter {
  _free: number
  _queue = new Set<() => void>()

  constructor(concurrency: number) {
    this._free = concurrency
  }

  /** Takes a place, with a promise only if there is a wait for it. That rejects if the job is interrupted. */
  _enter(job: Job, isFirst: boolean): Promise<void> | undefined {
    if (this._free >= 1) return void this._free--
    return new Promise((admit, reject) => {
      this._queue = isFirst ? new Set([admit, ...this._queue]) : this._queue.add(admit)
      job._interrupt = (reason) => this._queue.delete(admit) && reject(reason)
    })
  }

  _leave(): void {
    const [admit] = this._queue
    if (!admit) return void this._free++
    this._queue.delete(admit)
    admit()
  }
}
