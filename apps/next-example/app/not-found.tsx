import { type ReactNode, Suspense } from 'react'
import { ForUser } from '@/kennel/provider'
import { currentUser } from '@/server/user'

/** After a switch of user in another tab, the server looks for this page’s dogs among someone else’s. */
export default function NotFound(): ReactNode {
  return (
    <Suspense>
      {currentUser().then((user) => (
        <ForUser user={user}>
          <h1>There is no such dog or page</h1>
        </ForUser>
      ))}
    </Suspense>
  )
}
