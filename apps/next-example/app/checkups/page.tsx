import { type ReactNode, Suspense } from 'react'
import { Preload } from '@/server/preload'
import { CheckupList } from './checkup-list'
import { checkups } from './data'

export default function CheckupsPage(): ReactNode {
  return (
    <>
      <h1>Checkups</h1>
      <Suspense fallback={<p>Loading…</p>}>
        {/* The load is not awaited, so it is handed over as a promise. Its error is not, so that is logged here. */}
        <Preload load={(state) => void checkups(state).load().catch(console.error)}>
          <Suspense fallback={<p>The vet is on the rounds…</p>}>
            <CheckupList />
          </Suspense>
        </Preload>
      </Suspense>
    </>
  )
}
