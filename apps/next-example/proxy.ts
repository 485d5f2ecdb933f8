import { type NextRequest, NextResponse } from 'next/server'
import { openDatabase } from '@/server/database'
import { currentUser } from '@/server/user'

/** Only whole pages: a navigation has no use for a status. */
export const config = { matcher: [{ source: '/dogs/:id', missing: [{ type: 'header', key: 'rsc' }] }] }

/** A page's shell goes out, with its status, before the page has loaded anything. So a 404 is decided here. */
export async function proxy({ nextUrl }: NextRequest): Promise<NextResponse> {
  const dog = await openDatabase(await currentUser()).findDog(nextUrl.pathname.slice('/dogs/'.length))
  return dog ? NextResponse.next() : NextResponse.rewrite(new URL('/no-such-page', nextUrl))
}
