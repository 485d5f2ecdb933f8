import { createRoot } from 'react-dom/client'
import { App } from './app.jsx'

createRoot(document.querySelector('main')).render(<App />)
