// A page from happy-dom, with Node's own `fetch`: happy-dom's throws when a streamed reply is aborted.
import 'fake-indexeddb/auto'
import { Window } from 'happy-dom'
import { vi } from 'vitest'

const page = new Window()

for (const name of ['document', 'navigator', 'localStorage', 'FormData', 'MutationObserver'] as const) {
  vi.stubGlobal(name, page[name])
}
vi.stubGlobal('window', page)
vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
vi.stubGlobal('removeEventListener', page.removeEventListener.bind(page))
