import type { Task } from '../retry/task.js'

/** Lets so many requests be in flight, and the rest go in the order that they came. */
export class Limiter {
  private readonly _concurrency: number
  private readonly _admitted = new Set<Task>()
  private _queue = new Map<Task, () => void>()

  constructor(concurrency: number) {
    this._concurrency = concurrency
  }

  /** Takes a place, with a promise only if there is a wait for it. That also ends if the task is interrupted. */
  _enter(task: Task, isFirst: boolean): Promise<void> | undefined {
    if (this._admitted.size + 1 <= this._concurrency) return void this._admitted.add(task)
    return task._waitFor((admit) => {
      this._queue = isFirst ? new Map([[task, admit], ...this._queue]) : this._queue.set(task, admit)
      return {}
    })
  }

  _leave(task: Task): void {
    this._queue.delete(task)
    const [next] = this._queue
    if (!this._admitted.delete(task) || !next) return
    this._queue.delete(next[0])
    this._admitted.add(next[0])
    next[1]()
  }
}
