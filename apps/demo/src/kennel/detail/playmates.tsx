import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { useApp } from '../../store'
import { DogCard } from '../dog-card'
import { playmates } from './data'

export function Playmates(): ReactNode {
  const { value, error, isLoading, trigger } = useQuery(useApp, playmates)

  return (
    <section aria-label="Playmates">
      <h3>Plays with</h3>
      {isLoading && <p className="muted">They have not come yet.</p>}
      <ul className="dog-grid playmates">
        {value?.map((dog) => (
          <li key={dog.id}>
            <DogCard dog={dog} />
          </li>
        ))}
      </ul>
      {error && (
        <button type="button" onClick={trigger}>
          Call the playmates again
        </button>
      )}
    </section>
  )
}
