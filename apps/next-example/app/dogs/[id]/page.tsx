import Link from 'next/link'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { DogDetails } from '@/components/dog-details'
import { Hydrate } from '@/kennel/provider'
import { preload } from '@/server/preload'

export default async function DogPage({ params }: PageProps<'/dogs/[id]'>): Promise<ReactNode> {
  const { id } = await params
  const { value, data } = await preload((kennel) => kennel.dog.at(id).load())
  if (!value) notFound()
  return (
    <Hydrate data={data}>
      <DogDetails id={id} />
      <Link href="/">All dogs</Link>
    </Hydrate>
  )
}
