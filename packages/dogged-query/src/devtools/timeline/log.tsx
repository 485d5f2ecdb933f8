import type { ReactNode } from 'react'
import { timeOfDay } from '../wording.js'
import { describeTrack, keyText } from './describe-track.js'
import { type Lanes, MOST_TRACKS } from './recording.js'

/** The timeline in words, newest first. */
export function Log({ lanes, now }: { lanes: Lanes; now: number }): ReactNode {
  const lines = [...lanes]
    .flatMap(([name, tracks]) => tracks.map((track) => ({ name, track })))
    .sort((one, other) => other.track.id - one.track.id)
    .slice(0, MOST_TRACKS)

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol className="dq-log" aria-label="Runs, newest first" tabIndex={0}>
      {lines.map(({ name, track }) => (
        <li key={track.id}>
          <time>{timeOfDay(track.from)}</time> <strong>{name}</strong> <code>{keyText(track)}</code>{' '}
          <span>{describeTrack(track, now)}</span>
        </li>
      ))}
    </ol>
  )
}
