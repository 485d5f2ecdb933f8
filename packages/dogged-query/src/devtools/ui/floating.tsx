import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { FLOATING_STYLES } from '../styles.js'

/** A button in the window's corner, which shows its children over the page. They are mounted only while it is open. */
export function Floating({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isOpen) return
    setIsOpen(false)
    button.current?.focus()
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls within it
    <div className="dq-floating" onKeyDown={closeOnEscape}>
      <style>{FLOATING_STYLES}</style>
      <button ref={button} type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        Devtools
      </button>
      {isOpen && <div>{children}</div>}
    </div>
  )
}
