import { createTRPCClient, httpBatchLink } from '@trpc/client'
import { initTRPC } from '@trpc/server'
import { queries } from 'dogged-query'
import { useMutation, useQuery } from 'dogged-query/react'
import { doggedLink, fromTrpc } from 'dogged-query/trpc'
import { expectTypeOf, test } from 'vitest'
import { create } from 'zustand'
import type { Dog, Router } from './router.js'

const url = 'http://kennel.test'
const useApp = create(queries(() => ({})))
const client = createTRPCClient<Router>({ links: [doggedLink((fetch) => httpBatchLink({ url, fetch }))] })
const trpc = fromTrpc('trpc', client)

test("a query's key is the procedure's input, and its value the output", () => {
  expectTypeOf(useQuery(useApp, trpc.dogs.byId.query().at({ id: 1 })).value).toEqualTypeOf<Dog | undefined>()
  expectTypeOf(useQuery(useApp, trpc.dogs.all.query().at()).value).toEqualTypeOf<Dog[] | undefined>()
  expectTypeOf(useQuery(useApp, trpc.dogs.query.query().at()).value).toEqualTypeOf<string | undefined>()
  // @ts-expect-error: the id is a number
  trpc.dogs.byId.query().at({ id: 'one' })
  // @ts-expect-error: the input is required
  trpc.dogs.byId.query().at()
})

test("a query's options are typed by its path", () => {
  fromTrpc('trpc', client, {
    'dogs.byId': {
      refetchInterval(dog) {
        expectTypeOf(dog).toEqualTypeOf<Dog | undefined>()
        return false
      },
    },
  })
  // @ts-expect-error: this is a mutation
  fromTrpc('trpc', client, { 'dogs.rename': { staleTime: 0 } })
})

test("an effect's input and result are typed, in its options too", () => {
  const rename = trpc.dogs.rename.effect({
    optimistic: (dog, { patch }) => patch(trpc.dogs.byId.query().at({ id: dog.id }), () => dog),
    onSuccess: (dog) => expectTypeOf(dog).toEqualTypeOf<Dog>(),
  })
  const { trigger } = useMutation(useApp, rename)
  expectTypeOf(trigger({ id: 1, name: 'Max' })).resolves.toEqualTypeOf<Dog>()
  // @ts-expect-error: the name is required
  trigger({ id: 1 })
  expectTypeOf(useMutation(useApp, trpc.ring.effect()).trigger()).resolves.toEqualTypeOf<string>()
})

test('each procedure has only what fits its kind', () => {
  expectTypeOf<keyof typeof trpc.dogs.all>().toEqualTypeOf<'query'>()
  expectTypeOf<keyof typeof trpc.ring>().toEqualTypeOf<'effect'>()
  expectTypeOf(trpc.news).toBeNever()
})

test("the link passes on the router's type, so a transformer is taken and a Date stays one", () => {
  const transformer = { serialize: (value: unknown) => value, deserialize: (value: unknown) => value }
  const server = initTRPC.create({ transformer })
  const router = server.router({ now: server.procedure.query(() => new Date()) })
  const links = createTRPCClient<typeof router>({
    links: [doggedLink((fetch) => httpBatchLink({ url, fetch, transformer }))],
  })
  const now = fromTrpc('trpc', links).now.query().at()
  expectTypeOf(useQuery(useApp, now).value).toEqualTypeOf<Date | undefined>()
})
