import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import type { DogId } from '../../../protocol/dogs'
import type { ToyKind } from '../../../protocol/toys'
import { useApp } from '../../store'
import { toys } from './data'

const DRAWINGS: Record<ToyKind, ReactNode> = {
  ball: <path d="M12 5a7 7 0 1 0 .1 0ZM7 7q4 5 0 10M17 7q-4 5 0 10" fill="#cbe04a" />,
  bone: (
    <path
      d="M8 10h8a2.6 2.6 0 1 1 4 2 2.6 2.6 0 1 1-4 2H8a2.6 2.6 0 1 1-4-2 2.6 2.6 0 1 1 4-2Z"
      fill="#f3d7a4"
    />
  ),
  ring: <path d="M12 5a7 7 0 1 0 .1 0ZM12 9a3 3 0 1 1-.1 0Z" fill="#6cb4ee" />,
  sock: <path d="M11 5h6v9l-6 5c-4 2-7-3-3-5l3-2ZM11 8h6" fill="#ee7585" />,
}

export function ToyBadge({ dogId }: { dogId: DogId }): ReactNode {
  const { value: toy } = useQuery(useApp, toys.at(dogId))
  if (!toy) return null

  return (
    <span className="toy" role="img" title={`Favourite toy: a ${toy.kind}`}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        {DRAWINGS[toy.kind]}
      </svg>
    </span>
  )
}
