import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import './theme.css'
import { App } from './shell/app'
import { saving } from './store'

// The first paint has the saved dogs with their queued edits, so nothing blinks on a reload.
await saving.restored

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
