import type { QueryHandle } from '../query/handle.js'
import type { Loader, Notice, Request } from '../query/loader.js'
import type { Run } from '../query/run.js'
import { describeFailure } from '../retry/failure.js'
import { retryWait } from '../retry/policy.js'
import type { TaskPolicy } from '../retry/task.js'
import type { News } from './news.js'

/** Gets a live value, one news at a time. */
export interface LiveSource extends Pick<TaskPolicy, '_leastWait'>, Pick<Loader, '_neverWaits'> {
  _load(run: Run, request: Request): Promise<News>
  /** The wait in ms between a value and the next request. */
  _gap?(): number
  /** The run that is about to load does not go straight on from the last value, and wants the present state. */
  _startOver?(): void
  /** Lets go of whatever is kept open from one run to the next. */
  _close?(): void
}

const NO_CONTENT = 204

/** Keeps a query due while it is needed: each run gets one value from `source`, and the next follows it. */
export function continuous(source: LiveSource, handle: QueryHandle): Loader {
  /** The last run has brought a value, and the query has not gone stale since that run began. */
  let mayGoOn = false

  const notice = (event: Notice, run?: Run): void => {
    mayGoOn = event === 'success' && !run?._owesAnother && handle._mayLoad()
    if (!mayGoOn) source._close?.()
  }

  return {
    _policy: {
      _outagesAreFree: true,
      _staysOpen: true,
      _leastWait: source._leastWait,
      // 204 is how a server tells an event stream not to reconnect.
      _isOutage: (error) =>
        describeFailure(error, handle._node._options).status !== NO_CONTENT &&
        retryWait(handle._node._options, 0, error) !== undefined,
    },
    _isDue: () => true,
    _isQuiet: () => handle._entry._hasValue(),
    _neverWaits: source._neverWaits,
    _gap: () => source._gap?.() ?? 0,
    _notice: notice,
    _load(run) {
      if (!mayGoOn || run._lineage !== run) source._startOver?.()
      mayGoOn = false
      // Every failure that is worth another try is an outage, which the gate waits out.
      return source._load(run, { _options: { ...handle._node._options, retry: false } })
    },
  }
}
