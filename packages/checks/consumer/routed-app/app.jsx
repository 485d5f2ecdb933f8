import { lazy, StrictMode, Suspense, useState } from 'react'
import { useApp } from './store.js'

const DogsRoute = lazy(() => import('./dogs/route.jsx'))

export function App() {
  const breed = useApp((s) => s.breed)
  const [isOpen, setIsOpen] = useState(false)
  return (
    <StrictMode>
      <button type="button" onClick={() => setIsOpen(true)}>{`Show each ${breed}`}</button>
      <Suspense>{isOpen && <DogsRoute />}</Suspense>
    </StrictMode>
  )
}
