import { monotonicNow } from '../platform/monotonic.js'
import { startTimer } from '../platform/timer.js'
import type { Run } from './run.js'

/** How long the readers of a query wait for a write that its reply overlaps, in ms. */
const PATIENCE = 5000

/**
 * Keeps a run open while its reply waits for a write, since the reply is of no use to anybody until it shows.
 * Those who only want a value do not wait long, and go on with the one that shows.
 */
export async function awaitWrites(run: Run): Promise<void> {
  const { _handle: handle } = run
  const isPatient = run._isPartial || handle._isQuiet()
  const deadline = isPatient ? Infinity : monotonicNow() + PATIENCE
  for (let patch = handle._entry._awaited(); patch; patch = handle._entry._awaited()) {
    const left = deadline - monotonicNow()
    if (left <= 0 || (patch._write._hasFailed && !isPatient)) return
    run._noteWait()
    await run._waitFor((end) => {
      const stop = (): void => {
        cancel()
        handle._unobserve(observer)
        end()
      }
      const observer = { _onChange: stop }
      const cancel = startTimer(stop, left)
      handle._observe(observer)
      return { _cancel: stop }
    })
    run._throwIfOutdated()
  }
}
