import { disposeQueries, type Query, queries, query } from 'dogged-query'
import { createStore } from 'zustand/vanilla'
import { time } from '../page/tasks'
import { verify } from '../page/verify'

interface Chain {
  [field: `link${number}`]: Query<Chain, number>
}

function linkAt(state: Chain, index: number): Query<Chain, number> {
  return state[`link${index}`] as Query<Chain, number>
}

/** Each link adds one to the link before it. The time includes making the store. */
export function runChain(length: number): Promise<number> {
  let requests = 0

  function createChain(): Chain {
    const chain: Chain = { link0: query(async () => 1) }
    for (let index = 1; index < length; index++) {
      chain[`link${index}`] = query(
        async ({ deps }) => {
          requests++
          return Number(deps[0]) + 1
        },
        (state) => [linkAt(state, index - 1)],
      )
    }
    return chain
  }

  return time(async () => {
    const store = createStore<Chain>()(queries(createChain))
    const tail = linkAt(store.getState(), length - 1)
    verify('The last link', await tail.load(), length)
    await new Promise<void>((resolve, reject) => {
      tail.watch(({ value, error }) => {
        if (error) reject(error)
        if (value === length + 1) resolve()
      })
      linkAt(store.getState(), 0).setValue(2)
    })
    verify('Requests', requests, 2 * (length - 1))
    disposeQueries(store)
  })
}
