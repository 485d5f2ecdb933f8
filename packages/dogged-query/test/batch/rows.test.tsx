// @vitest-environment happy-dom
import { render } from '@testing-library/react'
import { batched, connection, field, queryFamily } from 'dogged-query'
import { useQueries, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode, Suspense } from 'react'
import { describe, expect, test } from 'vitest'
import { sleep } from '../support/clock'
import { recorded } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

const ids = Array.from({ length: 250 }, (_, id) => id)

const Row = ({ store, owner, id }) => useQuery(store, owner.at(id)).value?.name
const SuspendingRow = ({ store, owner, id }) => useSuspenseQuery(store, owner.at(id)).value.name
const Table = ({ store, owner }) => useQueries(store, () => ids.map(owner.at)).map((one) => one.value?.name)

describe.each([Infinity, 2])('at a concurrency of %d, 250 rows make 3 requests', (concurrency) => {
  test.each([
    ['when each reads a key', (props) => ids.map((id) => <Row key={id} id={id} {...props} />)],
    ['when one hook reads them all', (props) => <Table {...props} />],
    [
      'when each suspends in its own boundary',
      (props) =>
        ids.map((id) => (
          <Suspense key={id}>
            <SuspendingRow id={id} {...props} />
          </Suspense>
        )),
    ],
    [
      'when they suspend in one boundary',
      (props) => (
        <Suspense>
          {ids.map((id) => (
            <SuspendingRow key={id} id={id} {...props} />
          ))}
        </Suspense>
      ),
    ],
  ])('%s', async (_, rows) => {
    const fetchMany = recorded((keys) => sleep(10).then(() => keys.map((id) => ({ id, name: `${id};` }))))
    const owner = field('owner', queryFamily(batched(fetchMany, { keyOf: (found) => found.id })))
    const store = storeOf(() => ({ api: connection({ concurrency }) }), { connection: (s) => s.api })
    const { container } = render(rows({ store, owner }), { wrapper: StrictMode })
    for (let step = 0; step < 4; step++) await tick(100)
    expect(container.textContent).toBe(ids.map((id) => `${id};`).join(''))
    expect(fetchMany.calls.map((call) => call.args[0].length)).toEqual([100, 100, 50])
  })
})
