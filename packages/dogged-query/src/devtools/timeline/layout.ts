import type { Lanes } from './recording.js'
import type { Track } from './track.js'

const MOST_ROWS = 4
/** The share of the axis that lies ahead of the present, where a wait shows how long it has to go. */
const AHEAD = 0.12
/** The share that lies before the first track, until the tracks fill the axis and it begins to move. */
const BEHIND = 0.01
const TICKS = 6

/** The stretch of time on screen, in epoch ms. */
export interface Axis {
  from: number
  to: number
  /** Where unfinished spans end. */
  now: number
  isResting: boolean
}

/** The axis follows the clock while anything is going on, and then rests, so that there is time to look. */
export function axisOf(lanes: Lanes, length: number, now: number): Axis {
  let earliest = now
  let latest = 0
  for (const tracks of lanes.values()) {
    earliest = Math.min(earliest, tracks[0]?.from ?? now)
    for (const track of tracks) latest = Math.max(latest, track.to ?? Infinity)
  }
  const from = Math.max(Math.min(latest, now) - length * (1 - AHEAD), earliest - length * BEHIND)
  return { from, to: from + length, now, isResting: latest <= now }
}

/** The round moments to label. */
export function ticksOf({ from, to }: Axis): number[] {
  const gap = (to - from) / TICKS
  return Array.from({ length: TICKS }, (_, index) => (Math.ceil(from / gap) + index) * gap)
}

/** Deals the visible tracks into rows, so that those that overlap lie apart. The last row takes any excess. */
export function rowsOf(tracks: Track[], axis: Axis): Track[][] {
  const rows: Track[][] = []
  for (const track of tracks) {
    if ((track.to ?? axis.now) < axis.from) continue
    // A dropped run is reported a moment after its successor begins.
    const isFree = (row: Track[]): boolean => (row.at(-1)?.to ?? Infinity) <= track.from + 5
    const row = rows.find(isFree) ?? rows[MOST_ROWS - 1]
    if (row) row.push(track)
    else rows.push([track])
  }
  return rows
}

/** Outages come first, since they explain the rest, then lanes with trouble, so that a low panel shows those. */
export function rankOf(rows: Track[][]): number {
  const tracks = rows.flat()
  if (tracks[0]?.isOutage) return 0
  return tracks.some(({ spans }) => spans.some(({ kind }) => kind === 'failed' || kind === 'pause')) ? 1 : 2
}

/** A length of time as a CSS percentage of the axis. */
export const percentOf = (ms: number, { from, to }: Axis): string => `${(ms / (to - from)) * 100}%`
