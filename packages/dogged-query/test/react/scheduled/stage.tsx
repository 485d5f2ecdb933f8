// React on its own scheduler, with no `act`, which hides its throttling and its repeated attempts. These tests use
// nothing but React itself, so that the checks of the package can run them on React 18 too.
import { setImmediate } from 'node:timers/promises'
import { runInThisContext } from 'node:vm'
import { Component, lazy, type ReactNode, version } from 'react'
import { beforeEach, onTestFinished, vi } from 'vitest'
import { START, sleep } from '../../support/clock'
import { recorded, statusError } from '../../support/fetchers'

// React keeps the timers that it finds when it is imported, so one fake clock serves the whole file.
vi.useFakeTimers({ now: START, toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] })
const { createRoot, hydrateRoot } = await import('react-dom/client')

export const IS_REACT_18 = version < '19'

/** What React and the library have logged as errors in this test, less the errors that a test throws on purpose. */
export const complaints: string[] = []

beforeEach(() => {
  complaints.length = 0
  const spy = vi.spyOn(console, 'error').mockImplementation((...parts) => {
    const line = parts.join(' ')
    if (!/HTTP \d+|on purpose|The above error occurred/.test(line)) complaints.push(line)
  })
  return () => spy.mockRestore()
})

/** Lets `ms` go by, giving React its turns every `step` ms. */
export async function pass(ms = 0, step = 50) {
  for (let left = ms; ; left -= step) {
    for (let turn = 0; turn < 4; turn++) await setImmediate()
    if (left <= 0) return
    await vi.advanceTimersByTimeAsync(Math.min(step, left))
  }
}

/** The text that is on screen. React hides what has suspended again, and does not remove it. */
export function visibleText(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent ?? ''
  if ((node as HTMLElement).style?.display === 'none' || node.nodeName === 'SCRIPT') return ''
  return [...node.childNodes].map(visibleText).join('')
}

export async function mount(element: ReactNode) {
  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  onTestFinished(() => {
    root.unmount()
    container.remove()
  })
  const render = (next: ReactNode) => {
    root.render(next)
    return pass()
  }
  await render(element)
  return {
    container,
    render,
    unmount: () => render(null),
    text: () => visibleText(container),
    /** Sends an event to the first boundary that shows an error. */
    fire(type: 'click' | 'keydown') {
      container.querySelector('button')?.dispatchEvent(new window.Event(type, { bubbles: true }))
      return pass()
    },
  }
}

/** Hydrates a server's HTML. A mismatch is a complaint. */
export async function hydrate(html: string, element: ReactNode) {
  const container = document.body.appendChild(document.createElement('div'))
  container.innerHTML = html
  const root = hydrateRoot(container, element, { onRecoverableError: (error) => complaints.push(`${error}`) })
  onTestFinished(() => {
    root.unmount()
    container.remove()
  })
  await pass()
  return {
    text: () => visibleText(container),
    /** Takes in a later part of a stream, whose scripts put it in the place of a fallback. */
    receive(part: string) {
      const holder = document.body.appendChild(document.createElement('div'))
      onTestFinished(() => holder.remove())
      holder.innerHTML = part
      for (const script of holder.querySelectorAll('script')) runInThisContext(script.textContent)
    },
  }
}

interface BoundaryProps {
  children: ReactNode
  resetKey?: unknown
}

/** Shows a caught error's message. A click, a key or a new `resetKey` resets it. */
export class Boundary extends Component<BoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error) {
    return { error }
  }

  reset = () => this.setState({ error: undefined })

  override componentDidUpdate({ resetKey }: BoundaryProps, { error }: { error?: Error }) {
    if (error && this.state.error && resetKey !== this.props.resetKey) this.reset()
  }

  override render() {
    if (!this.state.error) return this.props.children
    return (
      <button type="button" onClick={this.reset} onKeyDown={this.reset}>
        {`[${this.state.error.message}]`}
      </button>
    )
  }
}

/** Shows what a hook gives. */
export const Text = ({ of: useText }: { of: () => unknown }) => <span>{String(useText())}</span>

/** A component whose code takes `ms` to come. */
export const lazyText = (ms: number, text: string) =>
  lazy(() => sleep(ms).then(() => ({ default: () => <span>{text}</span> })))

/** Answers after `ms`: with `value`, or else with its key. */
export const answerIn = (ms: number, value?: unknown) => recorded((key) => sleep(ms).then(() => value ?? key))

export const failIn = (ms: number, status = 404) =>
  recorded(() => sleep(ms).then(() => Promise.reject(statusError(status))))
