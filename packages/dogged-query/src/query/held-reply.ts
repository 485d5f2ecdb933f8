import { startTimer } from '../platform/timer.js'
import { isInDoubt } from './layer.js'
import type { Reply } from './loader.js'
import type { Run } from './run.js'

/** How long a reply is held before its run stalls, in ms: for a write that waits its turn, and for one in flight. */
const PATIENCE = 1000
const PATIENCE_IN_FLIGHT = 5000

/**
 * Holds a reply for as long as a write may or may not be in it. If that write is blocked, or keeps a reader with
 * nothing to show waiting, the run stalls: it still waits, but the query makes do with what there is.
 */
export async function holdForWrites(run: Run, reply: Reply): Promise<void> {
  const { _entry: entry } = run._handle
  const since = Date.now()
  for (;;) {
    await run._node._runtime._beforeWrite._wait()
    run._throwIfOutdated()
    const write = reply._began === undefined ? undefined : entry._layers.find(isInDoubt)?._write
    // One that must be asked for again is not worth showing, even to a reader with nothing.
    const isSuperseded = !entry._hasWholeValue() && entry._writtenAt > (reply._began as number)
    if (!write || isSuperseded) return run._stall(undefined)
    const isBlocked = write._progress._failure
    const deadline = since + (write._isSending() ? PATIENCE_IN_FLIGHT : PATIENCE)
    const isPatient = run._isStalled || (entry._hasWholeValue() && write._isSending() && !isBlocked)
    if (!isPatient && (isBlocked || Date.now() >= deadline)) run._stall(reply)
    else {
      run._noteWait()
      await run._waitFor((end) => {
        const cancel = startTimer(end, isPatient ? Infinity : deadline - Date.now())
        write._nextChange().then(cancel).then(end)
        return { _cancel: cancel }
      })
    }
  }
}
