import { outboxesRead } from 'dogged-query/outbox'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import './theme.css'
import { App } from './shell/app'
import { useApp } from './store'

// Saved dogs are back at once and queued edits a moment later, so without this the edits would blink on a reload.
await outboxesRead(useApp)

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
