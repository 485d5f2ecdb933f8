import Link from 'next/link'
import { type ReactNode, Suspense } from 'react'
import { Preload } from '@/server/preload'
import { dog } from '../data'
import { DogDetails } from '../dog-details'

/**
 * It does not call `notFound()`. After a switch of user in another tab the dog is sought among someone else's, and a
 * navigation would then show the not-found page that came with the layout, which knows nothing of the switch.
 */
export default function DogPage({ params }: PageProps<'/dogs/[id]'>): ReactNode {
  return (
    <>
      <Suspense fallback={<p>Loading…</p>}>
        {params.then(({ id }) => (
          <Preload load={(state) => dog.at(id)(state).load()}>
            <DogDetails id={id} />
          </Preload>
        ))}
      </Suspense>
      <p>
        <Link href="/">All dogs</Link>
      </p>
    </>
  )
}
