import { afterEach, beforeEach, vi } from 'vitest'

/** Where the fake clock starts, in epoch ms. A whole second, since HTTP dates have no finer grain. */
export const START = Date.UTC(2030, 0, 1)

/** Puts every test of the calling file on a fake clock that starts at `START`. */
export function withFakeClock() {
  beforeEach(() => {
    vi.useFakeTimers({ now: START })
  })
  afterEach(() => {
    vi.useRealTimers()
  })
}

/** Milliseconds on the fake clock since the test began. */
export const elapsed = () => Date.now() - START

export async function advance(ms: number) {
  await vi.advanceTimersByTimeAsync(ms)
}

/** Lets runs start and settled promises be seen, without moving the clock. */
export const flush = () => advance(0)

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms))
