import { fireEvent, render, screen, within } from '@testing-library/react'
import { QueryDevtools } from 'dogged-query/devtools'
import { StrictMode } from 'react'
import { perform, tick } from '../support/react'

/** Lets the panel, which draws at most every 100 ms, catch up. */
export const drawn = () => tick(100)

export async function showPanel(store, view?) {
  const shown = render(<QueryDevtools store={store} view={view} />, { wrapper: StrictMode })
  await tick()
  return shown
}

/** Does something to the store, and lets the panel show it. */
export async function change(action) {
  await perform(action)
  await drawn()
}

const textOf = (element) => element.textContent.replace(/\s+/g, ' ').trim()
const options = () => within(screen.getByRole('listbox')).queryAllByRole('option')

export const rows = () => options().map(textOf)
export const bars = () => screen.queryAllByRole('img').map((bar) => bar.getAttribute('aria-label'))
export const details = () => screen.getByRole('region', { name: 'Details' })
export const press = (name, role = 'button') =>
  change(() => fireEvent.click(screen.getByRole(role, { name })))
export const select = (start) => fireEvent.click(options().find((row) => textOf(row).startsWith(start)))
export const enter = (label, value) => fireEvent.change(screen.getByLabelText(label), { target: { value } })

export const factsOf = (region) =>
  Object.fromEntries(
    [...region.querySelectorAll('dt')].map((term) => [textOf(term), textOf(term.nextSibling)]),
  )
