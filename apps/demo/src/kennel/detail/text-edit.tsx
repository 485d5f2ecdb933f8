import type { ReactNode, SubmitEvent } from 'react'
import { TextInput } from '../../ui/text-input'
import { useDraft } from '../drafts'

interface TextEditProps {
  /** What the unsent text is kept under. */
  draft: string
  label: string
  action: string
  limit: number
  onSubmit: (text: string) => void
}

export function TextEdit({ draft, label, action, limit, onSubmit }: TextEditProps): ReactNode {
  const [text, setText] = useDraft(draft, '')

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    onSubmit(text.trim())
    setText('')
  }

  return (
    <form className="row" onSubmit={submit}>
      <TextInput aria-label={label} placeholder={label} limit={limit} value={text} onChange={setText} />
      <button type="submit">{action}</button>
    </form>
  )
}
