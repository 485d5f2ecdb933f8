import { onTestFinished } from 'vitest'

// These need `// @vitest-environment happy-dom`.

function override(target: object, property: string, value: unknown) {
  Object.defineProperty(target, property, { value, configurable: true })
  onTestFinished(() => {
    Reflect.deleteProperty(target, property)
  })
}

function setVisibility(state: DocumentVisibilityState) {
  override(document, 'visibilityState', state)
  override(document, 'hidden', state === 'hidden')
  document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))
}

function setOnline(online: boolean) {
  override(navigator, 'onLine', online)
  window.dispatchEvent(new Event(online ? 'online' : 'offline'))
}

export const hideTab = () => setVisibility('hidden')
export const showTab = () => setVisibility('visible')
export const goOffline = () => setOnline(false)
export const goOnline = () => setOnline(true)
