import type { MutationResult } from 'dogged-query/react'
import { type ReactNode, useRef, useState } from 'react'
import { SaveTrouble } from '@/components/trouble'

interface NameFormProps {
  label: string
  button: string
  write: Pick<MutationResult<unknown, unknown>, 'isPending' | 'status'>
  /** A name that is being sent, perhaps from an earlier mount of this form. */
  sending?: string
  onSend: (name: string) => Promise<unknown>
}

/** Asks for a name, and keeps it until its write has succeeded. */
export function NameForm({ label, button, write, sending, onSend }: NameFormProps): ReactNode {
  // React resets a form after its action, to this.
  const [unsaved, setUnsaved] = useState('')
  // `write.isPending` is not enough: clicks made before hydration are all replayed before the next render.
  const isSending = useRef(false)

  function send(form: FormData): void {
    if (isSending.current || write.isPending) return
    isSending.current = true
    const name = String(form.get('name'))
    setUnsaved(name)
    onSend(name)
      .then(() => setUnsaved(''))
      .catch(() => {}) // The effect's `onError` reports it.
      .finally(() => {
        isSending.current = false
      })
  }

  return (
    <>
      {/* React holds an action until the page has hydrated, where an `onSubmit` would be missed. */}
      <form action={send}>
        <label>
          {label} <input name="name" required readOnly={write.isPending} defaultValue={sending ?? unsaved} />
        </label>
        <button type="submit" aria-disabled={write.isPending}>
          {button}
        </button>
      </form>
      <SaveTrouble status={write.status} />
    </>
  )
}
