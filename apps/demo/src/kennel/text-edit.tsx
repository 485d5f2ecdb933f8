import { type ReactNode, type SubmitEvent, useState } from 'react'

interface TextEditProps {
  label: string
  action: string
  maxLength: number
  onSubmit: (text: string) => Promise<unknown>
}

export function TextEdit({ label, action, maxLength, onSubmit }: TextEditProps): ReactNode {
  const [text, setText] = useState('')

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    setText('')
    // An edit that fails for good hands its words back, unless new ones have been typed.
    onSubmit(text.trim()).catch(() => setText((typed) => typed || text))
  }

  return (
    <form className="row" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={label}
        required
        pattern=".*\S.*"
        title="Must not be blank"
        maxLength={maxLength}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button type="submit">{action}</button>
    </form>
  )
}
