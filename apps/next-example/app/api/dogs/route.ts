import { openDatabase } from '@/server/database'

export async function GET(): Promise<Response> {
  const database = await openDatabase()
  return Response.json(await database.listDogs())
}

export async function POST(request: Request): Promise<Response> {
  const body: { name?: unknown } | null = await request.json().catch(() => null)
  const name = typeof body?.name === 'string' ? body.name.trim() : ''
  if (!name) return Response.json({ error: 'name must be text that is not blank' }, { status: 422 })

  const database = await openDatabase()
  return Response.json(await database.addDog(name), { status: 201 })
}
