import type { ReactNode } from 'react'
import type { Store } from '../../store/runtime.js'
import { listConnections } from '../engine/connections.js'
import { failureFacts } from '../ui/failure-facts.js'
import { Badge, Facts } from '../ui/parts.js'
import { useNow } from '../ui/use-now.js'
import { countdown, countOf } from '../wording.js'

/** A card for each connection. */
export function ConnectionsView({ store }: { store: Store<unknown> }): ReactNode {
  const [now] = useNow(store, 500)
  const rows = listConnections(store)
  if (!rows.length) return <p className="dq-empty">This store uses no connection.</p>

  return (
    <div className="dq-cards">
      {rows.map(({ name, connection, waiting }) => (
        <section key={name} aria-label={name}>
          <p className="dq-title">
            {name} <Badge status={connection.status} />
          </p>
          <Facts
            of={{
              Waiting: countOf(waiting, 'request'),
              'Failed retries': connection.retries,
              'Next probe': connection.nextRetryAt !== undefined && countdown(connection.nextRetryAt, now),
              ...failureFacts(connection.error),
            }}
          />
          <button type="button" aria-disabled={connection.status === 'online'} onClick={connection.retryNow}>
            Retry now
          </button>
        </section>
      ))}
    </div>
  )
}
