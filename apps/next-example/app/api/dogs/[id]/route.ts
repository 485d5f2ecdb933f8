import { readName, refuse, withDatabase } from '@/server/route'

type Context = RouteContext<'/api/dogs/[id]'>

export async function GET(request: Request, { params }: Context): Promise<Response> {
  const { id } = await params
  return withDatabase(request, async (database) => Response.json(await database.findDog(id)))
}

export async function PATCH(request: Request, { params }: Context): Promise<Response> {
  const { id } = await params
  return withDatabase(request, async (database) => {
    const name = await readName(request)
    if (name instanceof Response) return name
    const dog = await database.renameDog(id, name)
    return dog ? Response.json(dog) : refuse(404, 'there is no such dog')
  })
}
