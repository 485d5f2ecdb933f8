import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { DogCard } from './dog-card'
import { useKennel } from './store'

export function Playmates(): ReactNode {
  const { value: playmates, error, trigger } = useQuery(useKennel, (state) => state.playmates)

  return (
    <section aria-label="Playmates">
      <h3>Plays with</h3>
      <ul className="dog-grid playmates">
        {playmates?.map((dog) => (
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
