import { outboxesRead } from 'dogged-query/outbox'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import './theme.css'
import { useKennel } from './kennel/store'
import { App } from './shell/app'

// Saved dogs are back at once and queued edits a moment later, so without this the edits would blink on a reload.
await outboxesRead(useKennel)

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
