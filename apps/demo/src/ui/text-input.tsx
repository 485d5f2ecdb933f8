import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react'
import { isBlank } from '../../protocol/text'

interface TextInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string
  onChange: (text: string) => void
}

/** Keeps its form from being sent while it is blank, which the server would refuse, perhaps much later. */
export function TextInput({ value, onChange, ...rest }: TextInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)

  useEffect(() => {
    input.current?.setCustomValidity(value && isBlank(value) ? 'Type something that can be seen.' : '')
  }, [value])

  return (
    <input ref={input} required value={value} onChange={(event) => onChange(event.target.value)} {...rest} />
  )
}
