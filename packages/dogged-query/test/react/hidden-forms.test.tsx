// @vitest-environment happy-dom
import { render } from '@testing-library/react'
import { effect } from 'dogged-query'
import { useMutation } from 'dogged-query/react'
import * as React from 'react'
import { describe, expect, test, vi } from 'vitest'
import { manual } from '../support/fetchers'
import { perform, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

const never = new Promise(() => {})

function Suspender({ isHidden }) {
  if (isHidden) throw never
  return null
}

const HIDERS = {
  Suspense: ({ isHidden, children }) => (
    <React.Suspense>
      {children}
      <Suspender isHidden={isHidden} />
    </React.Suspense>
  ),
  Activity: ({ isHidden, children }) => (
    <React.Activity mode={isHidden ? 'hidden' : 'visible'}>{children}</React.Activity>
  ),
}

describe.each(Object.keys(HIDERS).filter((name) => name in React))(
  'a form that %s hides as it saves',
  (name) => {
    async function saveAndHide() {
      const [write, onSettled] = [manual(), vi.fn()]
      const store = storeOf(() => ({ save: effect(write) }))
      function Form() {
        const [isOpen, setOpen] = React.useState(true)
        const { trigger, isPending } = useMutation(store, (state) => state.save)
        const submit = () => trigger('draft', { onSuccess: () => setOpen(false), onSettled })
        return (
          <button type="button" onClick={submit}>
            {`${isOpen ? 'open' : 'closed'}, ${isPending ? 'busy' : 'idle'}`}
          </button>
        )
      }
      const Hider = HIDERS[name]
      const page = (isHidden: boolean) => (
        <Hider isHidden={isHidden}>
          <Form />
        </Hider>
      )
      const view = render(page(false), { wrapper: React.StrictMode })
      await perform(() => view.getByRole('button').click())
      await perform(() => view.rerender(page(true)))
      return { write, onSettled, view, show: () => perform(() => view.rerender(page(false))) }
    }

    test('hears of the save once, and shows again closed and idle', async () => {
      const { write, onSettled, view, show } = await saveAndHide()
      await perform(() => write.last.resolve(7))
      await show()
      expect([view.container.textContent, onSettled.mock.calls.length]).toEqual(['closed, idle', 1])
    })

    test('hears nothing once it has unmounted', async () => {
      const { write, onSettled, view } = await saveAndHide()
      await perform(view.unmount)
      await perform(() => write.last.resolve(7))
      expect(onSettled).not.toHaveBeenCalled()
    })
  },
)
