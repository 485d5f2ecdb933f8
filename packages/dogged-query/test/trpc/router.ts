import { initTRPC, TRPCError } from '@trpc/server'

export interface Dog {
  id: number
  name: string
}

const { router, procedure } = initTRPC.create()

const taking = <Input>() => procedure.input((input) => input as Input)

export function createRouter() {
  const dogs: Dog[] = [
    { id: 1, name: 'Rex' },
    { id: 2, name: 'Bo' },
  ]
  function find(id: number): Dog {
    const dog = dogs.find((candidate) => candidate.id === id)
    if (!dog) throw new TRPCError({ code: 'NOT_FOUND' })
    return dog
  }
  return router({
    dogs: {
      all: procedure.query(() => dogs),
      byId: taking<{ id: number }>().query(({ input }) => find(input.id)),
      rename: taking<Dog>().mutation(({ input }) => Object.assign(find(input.id), input)),
      query: procedure.query(() => 'named like a method'),
    },
    ring: procedure.mutation(() => 'rung'),
    news: procedure.subscription(async function* () {
      yield 'news'
    }),
  })
}

export type Router = ReturnType<typeof createRouter>
