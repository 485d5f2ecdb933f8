import { openDatabase } from '@/server/database'

export async function GET(_request: Request, { params }: RouteContext<'/api/dogs/[id]'>): Promise<Response> {
  const { id } = await params
  const database = await openDatabase()
  return Response.json(await database.findDog(id))
}
