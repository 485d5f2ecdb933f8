import type { Page } from './page.js'

const START = Date.UTC(2030, 0, 1)

export interface Timer {
  at: number
  run(): void
  /** The page whose library code set it. The model's own timers have none. */
  page?: Page
  isCancelled?: boolean
}

/** Fake time, with no more features than the library uses, since a long run sets millions of timers. */
export class Clock {
  elapsed = 0
  /** In the order of firing. */
  timers: Timer[] = []
  private events = 0

  now = () => START + this.elapsed

  /** The present, with its place among the events of the same millisecond. */
  moment = (): Moment => ({ ms: this.elapsed, order: ++this.events })

  cancel(timer?: Timer) {
    if (!timer) return
    timer.isCancelled = true
    const index = this.timers.indexOf(timer)
    if (index >= 0) this.timers.splice(index, 1)
  }

  after(delay: number, run: () => void, page?: Page): Timer {
    const timer = { at: this.elapsed + Math.max(Math.ceil(delay), 0), run, page, isCancelled: false }
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer)
    return timer
  }

  /** Runs the next timer that is due by `end`. Without one it moves on to `end`, and gives nothing. */
  fireNext(end: number): Timer | undefined {
    const timer = this.timers[0]?.at <= end ? this.timers.shift() : undefined
    this.elapsed = Math.max(this.elapsed, timer?.at ?? end)
    if (timer?.page) timer.page.post(() => timer.isCancelled || timer.run())
    else timer?.run()
    return timer
  }
}

export interface Moment {
  ms: number
  order: number
}

/** Two pages have only the millisecond to tell which came first. */
export const isBefore = (first: Moment, second: Moment, isOnePage: boolean) =>
  isOnePage ? first.order < second.order : first.ms < second.ms
