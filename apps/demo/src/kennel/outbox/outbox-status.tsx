import type { ReactNode } from 'react'
import { links } from '../../route'
import { useApp } from '../../store'
import { countOf } from '../../ui/count-of'
import { allEffects } from './effects'
import { useFailures } from './use-failures'

export function OutboxStatus(): ReactNode {
  const waiting = useApp((state) => allEffects(state).flatMap((effect) => effect.pending).length)
  const failed = useFailures().length

  return (
    <p role="status" aria-label="Outbox" className="outbox">
      {failed > 0 && <a href={links.kennel}>{countOf(failed, 'edit')} failed</a>}
      {waiting > 0 && <strong>{countOf(waiting, 'edit')} waiting</strong>}
      {failed + waiting === 0 && <span>No edits waiting</span>}
    </p>
  )
}
