import { act, cleanup } from '@testing-library/react'
import { Component, type ReactNode } from 'react'
import { afterEach, beforeEach } from 'vitest'
import { advance, withFakeClock } from './clock'

/** A fake clock, `act` warnings, and unmounting after each test of the calling file. */
export function withReact() {
  withFakeClock()
  beforeEach(() => {
    Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true })
  })
  afterEach(cleanup)
}

/** Moves the fake clock and lets React render what came of it. */
export const tick = (ms = 0) => act(() => advance(ms))

/** Does something, then lets runs start and React render. */
export const perform = (action: () => unknown) =>
  act(async () => {
    action()
    await advance(0)
  })

/** Shows a caught error's message on a button that resets the boundary. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error) {
    return { error }
  }

  override render() {
    if (!this.state.error) return this.props.children
    return (
      <button type="button" onClick={() => this.setState({ error: undefined })}>
        {`caught ${this.state.error.message}`}
      </button>
    )
  }
}
