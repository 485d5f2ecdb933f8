import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react'
import { isBlank } from '../../protocol/text'

interface TextInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'maxLength'> {
  value: string
  /** In characters. Longer text stays in the field, where `maxLength` would cut it with no word. */
  limit: number
  onChange: (text: string) => void
}

/** Keeps its form from being sent while it is blank or too long, which the server would refuse, perhaps much later. */
export function TextInput({ value, limit, onChange, ...rest }: TextInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const { length } = value.trim()
  const tooLong = length > limit ? `At most ${limit} characters. This has ${length}.` : ''
  const objection = value && isBlank(value) ? 'Type something that can be seen.' : tooLong

  useEffect(() => input.current?.setCustomValidity(objection), [objection])

  return (
    <span className="text-input">
      <input
        ref={input}
        required
        aria-invalid={!!objection}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      <small role="alert">{tooLong}</small>
    </span>
  )
}
