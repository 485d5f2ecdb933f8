import type { ReactNode } from 'react'

const HOUR_MARKS = Array.from({ length: 12 }, (_, hour) => hour * 30)

/** The hands move only when the server says so. */
export function ClockFace({ time }: { time: Date | undefined }): ReactNode {
  const seconds = time ? time.getHours() * 3600 + time.getMinutes() * 60 + time.getSeconds() : 0

  return (
    <svg className="clock-face" viewBox="-70 -62 140 124" aria-hidden="true">
      <circle r="52" className="dial" />
      <path className="ear" d="M-30-50C-52-60-72-28-66 4c3 12 16 10 19-3 3-18 6-35 17-51Z" />
      <path className="ear" d="M30-50C52-60 72-28 66 4c-3 12-16 10-19-3-3-18-6-35-17-51Z" />
      {HOUR_MARKS.map((angle) => (
        <circle key={angle} cy="-42" r="1.3" transform={`rotate(${angle})`} />
      ))}
      <circle cx="-18" cy="-16" r="4" />
      <circle cx="18" cy="-16" r="4" />
      <path className="tongue" d="M-6 17H6v9a6 6 0 0 1-12 0Z" />
      <path className="mouth" d="M0 4v8c-2 8-12 8-15 3m15-3c2 8 12 8 15 3" />
      <path className="hand" d="M0 0v-24" strokeWidth="3.5" transform={`rotate(${seconds / 120})`} />
      <path className="hand" d="M0 0v-35" strokeWidth="2.5" transform={`rotate(${seconds / 10})`} />
      <path className="hand second" d="M0 0v-40" transform={`rotate(${seconds * 6})`} />
      <path d="M-8-3q8-5 16 0-1 9-8 9t-8-9Z" />
    </svg>
  )
}
