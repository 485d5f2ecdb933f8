const LONGEST_TIMEOUT = 2 ** 31 - 1

/**
 * `setTimeout` for any delay, `Infinity` too. A housekeeping timer lets Node exit.
 * Returns the function that cancels it.
 */
export function startTimer(callback: () => void, delay: number, isHousekeeping?: boolean): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined
  const arm = (left: number): void => {
    timer = setTimeout(
      left > LONGEST_TIMEOUT ? () => arm(left - LONGEST_TIMEOUT) : callback,
      Math.min(left, LONGEST_TIMEOUT),
    )
    if (isHousekeeping) timer.unref?.()
  }
  if (delay < Infinity) arm(Math.max(delay, 0))
  return () => clearTimeout(timer)
}
