import type { ReactNode } from 'react'
import useSWR, { type ScopedMutator, SWRConfig, useSWRConfig } from 'swr'
import type { Setup, Subject } from './subject'

function TakeMutate({ into }: { into: (mutate: ScopedMutator) => void }): ReactNode {
  into(useSWRConfig().mutate)
  return null
}

/** SWR retries for ever by default, so `keepTrying` changes nothing. */
export function createSubject({ fetchRow }: Setup): Subject {
  // A cache of its own keeps the warm-up's keys out of the measured run.
  const config = { provider: () => new Map() }
  let mutate: ScopedMutator

  function keepMutate(scoped: ScopedMutator): void {
    mutate = scoped
  }

  return {
    wrap: (app) => (
      <SWRConfig value={config}>
        <TakeMutate into={keepMutate} />
        {app}
      </SWRConfig>
    ),
    useRow: (id) => useSWR(`/rows/${id}`, () => fetchRow(id)).data,
    setRow: (row) => mutate(`/rows/${row.id}`, row, { revalidate: false }),
    invalidateAll: () => mutate(() => true),
  }
}
