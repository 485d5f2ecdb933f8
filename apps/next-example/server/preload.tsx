import { dehydrate } from 'dogged-query'
import { connection } from 'next/server'
import type { ReactNode } from 'react'
import { ForUser, Hydrate } from '@/kennel/provider'
import { createKennelStore, type Kennel } from '@/kennel/store'
import { openDatabase } from './database'
import { currentUser } from './user'

interface PreloadProps {
  /** Starts loads. What it awaits is there when the children render; the rest is streamed after them. */
  load: (state: Kennel) => Promise<unknown> | undefined
  children: ReactNode
}

/** Loads queries in a store that belongs to this request alone, and hands them to the browser's. */
export async function Preload({ load, children }: PreloadProps): Promise<ReactNode> {
  // A load reads the clock, which a prerender may not.
  await connection()
  const user = await currentUser()
  const store = createKennelStore(openDatabase(user), user)
  await load(store.getState())
  return (
    <ForUser user={user}>
      <Hydrate data={dehydrate(store, { pending: true })}>{children}</Hydrate>
    </ForUser>
  )
}
