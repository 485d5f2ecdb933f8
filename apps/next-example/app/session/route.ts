import { cookies } from 'next/headers'
import { currentUser, USER_COOKIE } from '@/server/user'

export async function GET(): Promise<Response> {
  return Response.json(await currentUser())
}

export async function POST(request: Request): Promise<Response> {
  const form = await request.formData()
  const jar = await cookies()
  jar.set(USER_COOKIE, String(form.get('user')), { httpOnly: true, sameSite: 'lax' })
  return new Response(null, { status: 303, headers: { location: '/' } })
}
