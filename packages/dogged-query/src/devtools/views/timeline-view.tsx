import { type ReactNode, useState } from 'react'
import type { Store } from '../../store/runtime.js'
import { Chart } from '../timeline/chart.js'
import { axisOf } from '../timeline/layout.js'
import { Log } from '../timeline/log.js'
import type { Lanes, Recording } from '../timeline/recording.js'
import { useNow } from '../ui/use-now.js'
import { duration } from '../wording.js'

const LENGTHS = [6000, 30_000, 120_000, 600_000]

const LEGEND = {
  attempt: 'in flight',
  replied: 'replied',
  failed: 'failed',
  stream: 'stream',
  wait: 'wait',
  pause: 'paused',
}

/** A copy of a recording's lanes, as they were at `now`. */
interface Still {
  of: Lanes
  lanes: Lanes
  now: number
}

function Legend(): ReactNode {
  return (
    <div className="dq-legend" aria-hidden>
      {Object.entries(LEGEND).map(([kind, label]) => (
        <span key={kind}>
          <i data-span={kind} /> {label}
        </span>
      ))}
      <span>
        <i data-outcome="drop" /> dropped
      </span>
    </div>
  )
}

/** The attempts, waits, drops and outages, as a chart or as text. */
export function TimelineView({
  store,
  recording,
}: {
  store: Store<unknown>
  recording: Recording
}): ReactNode {
  const [length, setLength] = useState(30_000)
  const [isText, setIsText] = useState(false)
  const [still, setStill] = useState<Still>()
  // A still is of no use once the panel has another store, or its recording has been cleared.
  const frozen = still?.of === recording.lanes ? still : undefined
  const { isResting } = axisOf(recording.lanes, length, Date.now())
  const [now, redraw] = useNow(store, isResting || frozen ? 1000 : 200)
  const shown = frozen ?? { lanes: recording.lanes, now }

  function clear(): void {
    recording.clear()
    redraw()
  }

  return (
    <>
      <div className="dq-toolbar">
        {!isText && <Legend />}
        <select
          className="dq-push"
          aria-label="Time shown"
          disabled={isText}
          value={length}
          onChange={(event) => setLength(Number(event.target.value))}
        >
          {LENGTHS.map((ms) => (
            <option key={ms} value={ms}>
              {duration(ms)}
            </option>
          ))}
        </select>
        <button type="button" aria-pressed={isText} onClick={() => setIsText(!isText)}>
          As text
        </button>
        <button
          type="button"
          aria-pressed={!!frozen}
          onClick={() => setStill(frozen ? undefined : { of: recording.lanes, lanes: recording.copy(), now })}
        >
          Freeze
        </button>
        <button type="button" onClick={clear}>
          Clear
        </button>
      </div>
      {!shown.lanes.size ? (
        <p className="dq-empty">Nothing has run yet. Attempts, waits and drops appear here as they happen.</p>
      ) : isText ? (
        <Log lanes={shown.lanes} now={shown.now} />
      ) : (
        <Chart lanes={shown.lanes} axis={axisOf(shown.lanes, length, shown.now)} />
      )}
    </>
  )
}
