import type { ReactNode } from 'react'
import { links } from '../../route'
import { useApp } from '../../store'
import { describeError } from '../../ui/describe-error'
import { admitDog } from './data'

/** Reads the effect itself, not one hook's calls, so it also shows what was sent before a reload or from another tab. */
export function Arrivals(): ReactNode {
  const { pending, status, lastFailure, value: latest } = useApp(admitDog)

  return (
    <div role="status" aria-label="Arrivals" className="arrivals">
      {pending.map(({ ref, name, breed }) => (
        <p key={ref}>
          Admitting <strong>{name}</strong> the {breed}…
        </p>
      ))}
      {(lastFailure || status === 'paused') && (
        <p className="muted">{lastFailure && `${describeError(lastFailure)}. `}Waiting to try again.</p>
      )}
      {latest && (
        <p>
          <a href={links.dog(latest.id)}>{latest.name}</a> was admitted.
        </p>
      )}
    </div>
  )
}
