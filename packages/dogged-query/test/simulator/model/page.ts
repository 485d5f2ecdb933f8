import type { Browser } from './browser.js'

export class Emitter {
  listeners: [type: string, listener: () => void][] = []

  addEventListener(type: string, listener: () => void) {
    this.listeners.push([type, listener])
  }

  removeEventListener(type: string, listener: () => void) {
    this.listeners = this.listeners.filter((added) => added[0] !== type || added[1] !== listener)
  }

  fire(type: string) {
    for (const added of [...this.listeners])
      if (added[0] === type && this.listeners.includes(added)) added[1]()
  }
}

/** What one page load has of the browser. Its code runs only in its own tasks, so the globals can lead to it. */
export class Page {
  document = Object.assign(new Emitter(), { visibilityState: 'visible' })
  window = new Emitter()
  navigator?: object
  /** How far its clock is ahead, in ms. */
  skew = 0
  /** Its tasks wait. */
  isFrozen = false
  hasBeenFrozen = false
  /** Nothing that it does reaches anyone. */
  isClosed = false

  constructor(readonly browser: Browser) {}

  post(task: () => unknown) {
    this.browser.tasks.push([this, task])
  }

  /** At once if this page is the one running, and otherwise in a task. */
  run(task: () => unknown) {
    if (this.browser.current === this && !this.isFrozen) task()
    else this.post(task)
  }

  setVisible(isVisible: boolean) {
    this.document.visibilityState = isVisible ? 'visible' : 'hidden'
    this.document.fire('visibilitychange')
  }
}
