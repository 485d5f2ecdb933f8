// @vitest-environment happy-dom
import { render } from '@testing-library/react'
import { effect, query } from 'dogged-query'
import { useMutation, useQueries, useQuery } from 'dogged-query/react'
import { Activity, useState } from 'react'
import { expect, test } from 'vitest'
import { perform, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

function useSent(store) {
  const { value, trigger } = useMutation(store, (s: never) => s.send)
  useState(() => queueMicrotask(() => trigger()))
  return value
}

test.each([
  ['useQuery', (store) => useQuery(store, (s: never) => s.inbox).value],
  ['useQueries', (store) => useQueries(store, (s: never) => [s.inbox])[0].value],
  ['useMutation', useSent],
])(
  "a tree that was hidden while the owner changed is not painted with the last one's data: %s",
  async (_name, use) => {
    const mail = async () => `mail for ${store.getState().userId}`
    const store = storeOf(() => ({ userId: 'ann', inbox: query(mail), send: effect(mail) }), {
      owner: (s) => s.userId,
    })
    const Inbox = () => <p>{use(store) ?? 'nothing'}</p>
    let setMode = null
    function Page() {
      const [mode, set] = useState<'visible' | 'hidden'>('visible')
      setMode = set
      return <Activity mode={mode}>{inbox}</Activity>
    }
    const inbox = <Inbox />
    const { container } = render(<Page />)
    await perform(() => {})
    expect(container.textContent).toBe('mail for ann')
    await perform(() => setMode('hidden'))
    await perform(() => store.setState({ userId: 'bob' }))

    // Outside `act`, React ends its task where a browser would paint, and runs passive effects in a later one.
    const painted = new Set()
    const observer = new MutationObserver(() => painted.add(container.textContent))
    observer.observe(container, { subtree: true, attributes: true, characterData: true, childList: true })
    globalThis.IS_REACT_ACT_ENVIRONMENT = false
    setMode('visible')
    await expect.poll(() => painted.size).toBeGreaterThan(0)
    globalThis.IS_REACT_ACT_ENVIRONMENT = true
    observer.disconnect()
    expect([...painted]).not.toContain('mail for ann')
  },
)
