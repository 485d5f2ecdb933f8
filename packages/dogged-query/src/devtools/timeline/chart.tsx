import type { ReactNode } from 'react'
import { countOf, duration, timeOfDay } from '../wording.js'
import { describeTrack, keyText } from './describe-track.js'
import { type Axis, percentOf, rankOf, rowsOf, ticksOf } from './layout.js'
import type { Lanes } from './recording.js'
import type { Span, Track } from './track.js'

/** The least share of the axis that has room for a key. */
const ROOM_FOR_KEY = 0.025

const LABELS: Partial<Record<Span['kind'], string>> = {
  pause: 'paused',
  retrying: 'retrying',
  offline: 'offline',
  stopped: 'stopped',
}

/** A wait that is under way is drawn to its planned end. */
const endOf = (span: Span, axis: Axis): number =>
  Math.min(span.to ?? Math.max(span.until ?? 0, axis.now), axis.to)

function spanLabel({ kind, from, to, until, items = 0 }: Span): string {
  if (kind === 'stream') return countOf(items, 'item')
  if (kind === 'wait') return duration(Math.min(to ?? Infinity, until ?? from) - from)
  return LABELS[kind] ?? ''
}

interface BarProps {
  name: string
  track: Track
  /** When the next track of the row begins. */
  roomUntil: number
  axis: Axis
}

function Bar({ name, track, roomUntil, axis }: BarProps): ReactNode {
  const from = Math.max(track.from, axis.from)
  const spans = track.spans.filter((span) => endOf(span, axis) >= axis.from)
  const last = spans.at(-1)
  const hasRoom = roomUntil - from > (axis.to - axis.from) * ROOM_FOR_KEY
  const key = keyText(track)
  const words = `${`${name} ${key}`.trim()}: ${describeTrack(track, axis.now)}`
  const left = percentOf(from - axis.from, axis)

  return (
    <>
      {key && hasRoom && (
        <span className="dq-key" aria-hidden style={{ left, width: percentOf(roomUntil - from, axis) }}>
          {key}
        </span>
      )}
      <div
        className="dq-bar"
        role="img"
        aria-label={words}
        title={words}
        data-outcome={track.outcome}
        style={{ left, width: percentOf(last ? endOf(last, axis) - from : 0, axis) }}
      >
        {spans.map((span) => {
          const length = endOf(span, axis) - Math.max(span.from, from)
          return (
            <i key={span.id} data-span={span.kind} style={{ flexGrow: length }}>
              <b>{spanLabel(span)}</b>
            </i>
          )
        })}
      </div>
    </>
  )
}

/** A lane for each field, with a bar for each run, call, batch, stream or outage. */
export function Chart({ lanes, axis }: { lanes: Lanes; axis: Axis }): ReactNode {
  const dealt = [...lanes]
    .map(([name, tracks]) => ({ name, rows: rowsOf(tracks, axis) }))
    .filter(({ rows }) => rows.length)
    .sort((one, other) => rankOf(one.rows) - rankOf(other.rows))
  const at = (moment: number): { left: string } => ({ left: percentOf(moment - axis.from, axis) })

  return (
    <div className="dq-chart">
      <div className="dq-axis" aria-hidden>
        {ticksOf(axis).map((tick) => (
          <span key={tick} style={at(tick)}>
            {timeOfDay(tick)}
          </span>
        ))}
        {!axis.isResting && <i style={at(axis.now)} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ul className="dq-lanes" aria-label="Fields" tabIndex={0}>
        {dealt.map(({ name, rows }) => (
          <li key={name}>
            <span title={name}>{name}</span>
            <div>
              {rows.map((row) => (
                <div key={row[0]?.id} className="dq-lane-row">
                  {row.map((track, index) => (
                    <Bar
                      key={track.id}
                      name={name}
                      track={track}
                      roomUntil={row[index + 1]?.from ?? axis.to}
                      axis={axis}
                    />
                  ))}
                </div>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </div>
  )
}
