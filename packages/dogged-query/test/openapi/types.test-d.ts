import { queries } from 'dogged-query'
import { fromOpenApi } from 'dogged-query/openapi'
import { useMutation, useQuery } from 'dogged-query/react'
import createClient from 'openapi-fetch'
import { expectTypeOf, test } from 'vitest'
import { create } from 'zustand'
import type { Dog, Paths } from './paths.js'

const useApp = create(queries(() => ({})))
const client = createClient<Paths>({ baseUrl: 'http://kennel.test' })
const api = fromOpenApi('api', client)

test("a query's value is the body of its 2xx reply", () => {
  const dog = useQuery(useApp, api.query('/dogs/{id}').at({ path: { id: 1 } }))
  expectTypeOf(dog.value).toEqualTypeOf<Dog | undefined>()
  expectTypeOf(useQuery(useApp, api.query('/dogs').at()).value).toEqualTypeOf<Dog[] | undefined>()
})

test("a query's path and key are checked", () => {
  api.query('/dogs').at({ query: { breed: 'pug' } })
  // @ts-expect-error: there is no such path
  api.query('/cats')
  // @ts-expect-error: this path has no GET
  api.query('/bell')
  // @ts-expect-error: the id is required
  api.query('/dogs/{id}').at()
  // @ts-expect-error: the id is a number
  api.query('/dogs/{id}').at({ path: { id: 'one' } })
  // @ts-expect-error: there is no such parameter
  api.query('/dogs').at({ query: { colour: 'red' } })
})

test("a query's options are typed by its path", () => {
  fromOpenApi('api', client, {
    '/dogs': {
      refetchInterval(dogs) {
        expectTypeOf(dogs).toEqualTypeOf<Dog[] | undefined>()
        return false
      },
    },
  })
  // @ts-expect-error: there is no such path
  fromOpenApi('api', client, { '/cats': { staleTime: 0 } })
})

test("an effect's input and result are typed, in its options too", () => {
  const add = api.effect('post', '/dogs', {
    optimistic: ({ body }, { patch }) =>
      patch(api.query('/dogs').at(), (dogs) => [...dogs, { id: 0, ...body }]),
    invalidates: () => [api.query('/dogs')],
    onSuccess(dog, { body }) {
      expectTypeOf(dog).toEqualTypeOf<Dog>()
      expectTypeOf(body.name).toEqualTypeOf<string>()
    },
  })
  const { trigger } = useMutation(useApp, add)
  expectTypeOf(trigger({ body: { name: 'Rex' } })).resolves.toEqualTypeOf<Dog>()
  // @ts-expect-error: the body is required
  trigger({})
  // @ts-expect-error: a name is a string
  trigger({ body: { name: 7 } })
})

test('an effect with no body takes its parameters, or nothing', () => {
  const remove = useMutation(useApp, api.effect('delete', '/dogs/{id}'))
  expectTypeOf(remove.trigger({ path: { id: 1 } })).resolves.toEqualTypeOf<undefined>()
  // @ts-expect-error: the id is required
  remove.trigger()
  useMutation(useApp, api.effect('post', '/bell')).trigger()
  // @ts-expect-error: this path has no DELETE
  api.effect('delete', '/dogs')
})
