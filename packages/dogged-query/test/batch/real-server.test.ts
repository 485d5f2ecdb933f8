import { batched, fetchJson, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { sendJson, serve } from '../support/server'
import { storeOf } from '../support/store'

test('loads on a server are one HTTP request, which is retried whole', async () => {
  const { url, requests } = await serve((response, _, index) =>
    index ? sendJson(response, [{ id: 2 }, { id: 1 }]) : sendJson(response, {}, 500),
  )
  const fetchMany = (ids, { signal }) => fetchJson(`${url}/owners?ids=${ids}`, { signal })
  const store = storeOf(() => ({ owners: queryFamily(batched(fetchMany, { keyOf: (owner) => owner.id })) }))
  const outcomes = await Promise.allSettled([1, 2, 3].map((id) => store.getState().owners.at(id).load()))
  expect(outcomes).toMatchObject([{ value: { id: 1 } }, { value: { id: 2 } }, { reason: { status: 404 } }])
  expect(requests.map((request) => request.url)).toEqual(Array(2).fill('/owners?ids=1,2,3'))
})
