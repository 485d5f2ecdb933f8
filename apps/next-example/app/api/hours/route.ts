import { withDatabase } from '@/server/route'

export function GET(request: Request): Promise<Response> {
  return withDatabase(request, async (database) => Response.json(await database.readHours()))
}
