import Link from 'next/link'
import { notFound } from 'next/navigation'
import { type ReactNode, Suspense } from 'react'
import { Preload } from '@/server/preload'
import { dog } from '../data'
import { DogDetails } from '../dog-details'
import { RenameDogForm } from '../rename-dog-form'

export default function DogPage({ params }: PageProps<'/dogs/[id]'>): ReactNode {
  return (
    <>
      <Suspense fallback={<p>Loading…</p>}>
        {params.then(({ id }) => (
          <Preload load={async (state) => (await dog.at(id)(state).load()) ?? notFound()}>
            <DogDetails id={id} />
            <RenameDogForm id={id} />
          </Preload>
        ))}
      </Suspense>
      <p>
        <Link href="/">All dogs</Link>
      </p>
    </>
  )
}
