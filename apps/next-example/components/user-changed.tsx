import { fetchJson, field, markQueriesStale, query } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect } from 'react'
import { useKennelStore } from '@/kennel/provider'

const signedIn = field(
  'signedIn',
  query({
    // Each change of user has its own key, so an answer from before it cannot end it.
    deps: (state) => [state.userChangedAt],
    fetch: ({ signal }) => fetchJson<string>('/session', { signal }),
    staleTime: 0,
    refetchInterval: 2000,
  }),
)

/** Warns until this page's user has signed in again, and then loads what could not be loaded meanwhile. */
export function UserChanged(): ReactNode {
  const store = useKennelStore()
  const router = useRouter()
  const { value: user } = useQuery(store, signedIn)

  useEffect(() => {
    if (user !== store.getState().user) return
    store.setState({ userChangedAt: undefined })
    markQueriesStale(store, { filter: ({ name }) => name !== 'signedIn' })
    router.refresh()
  }, [user, store, router])

  return (
    <p role="alert">
      Another user has signed in, so this page cannot load or save.{' '}
      {/* A plain link loads a new page, with a new store. */}
      <a href="/">Continue as that user</a>
    </p>
  )
}
