const START = Date.UTC(2030, 0, 1)

interface Timer {
  at: number
  run(): void
  /** Set by the library, rather than by the model. */
  isForeign: boolean
}

/** Fake time, with no more features than the library uses, since a long run sets millions of timers. */
export class Clock {
  elapsed = 0
  /** In the order of firing. */
  timers: Timer[] = []

  now = () => START + this.elapsed

  cancel(timer?: Timer) {
    const index = this.timers.indexOf(timer)
    if (index >= 0) this.timers.splice(index, 1)
  }

  after(delay: number, run: () => void, isForeign = false): Timer {
    const timer = { at: this.elapsed + Math.max(Math.ceil(delay), 0), run, isForeign }
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer)
    return timer
  }

  /** Runs the next timer that is due by `end`. Without one it moves on to `end`, and returns `false`. */
  fireNext(end: number): boolean {
    const timer = this.timers[0]?.at <= end ? this.timers.shift() : undefined
    this.elapsed = timer?.at ?? end
    timer?.run()
    return !!timer
  }
}
