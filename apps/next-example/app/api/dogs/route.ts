import { readName, withDatabase } from '@/server/route'

export function GET(request: Request): Promise<Response> {
  return withDatabase(request, async (database) => Response.json(await database.listDogs()))
}

export function POST(request: Request): Promise<Response> {
  return withDatabase(request, async (database) => {
    const name = await readName(request)
    if (name instanceof Response) return name
    const idempotencyKey = request.headers.get('idempotency-key') || undefined
    return Response.json(await database.addDog(name, { idempotencyKey }), { status: 201 })
  })
}
