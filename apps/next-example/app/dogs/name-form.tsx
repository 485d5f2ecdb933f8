import type { MutationResult } from 'dogged-query/react'
import { type ReactNode, useRef, useState } from 'react'
import { SaveTrouble } from '@/components/trouble'

interface NameFormProps {
  label: string
  button: string
  write: Pick<MutationResult<unknown, unknown>, 'isPending' | 'status' | 'error'>
  onSend: (name: string) => Promise<unknown>
}

/** Asks for a name, and keeps it until its write has succeeded. */
export function NameForm({ label, button, write, onSend }: NameFormProps): ReactNode {
  // React resets a form after its action, to this.
  const [unsaved, setUnsaved] = useState('')
  // Not `write.isPending`: clicks made before hydration are all replayed before the next render.
  const isSending = useRef(false)

  function send(form: FormData): void {
    if (isSending.current) return
    isSending.current = true
    const name = String(form.get('name'))
    setUnsaved(name)
    onSend(name)
      .then(() => setUnsaved(''))
      .catch(() => {}) // `write.error` shows it.
      .finally(() => {
        isSending.current = false
      })
  }

  return (
    <>
      {/* React holds an action until the page has hydrated, where an `onSubmit` would be missed. */}
      <form action={send}>
        <label>
          {label} <input name="name" required readOnly={write.isPending} defaultValue={unsaved} />
        </label>
        <button type="submit" aria-disabled={write.isPending}>
          {button}
        </button>
      </form>
      <SaveTrouble status={write.status} error={write.error} />
    </>
  )
}
