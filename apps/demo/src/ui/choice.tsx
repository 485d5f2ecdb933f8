import type { ReactNode } from 'react'

interface ChoiceProps {
  group: string
  isChosen: boolean
  onChoose: () => void
  children: ReactNode
}

/** A real radio button that looks like a chip, so the keyboard and screen readers need nothing more. */
export function Choice({ group, isChosen, onChoose, children }: ChoiceProps): ReactNode {
  return (
    <label className="choice">
      <input type="radio" name={group} checked={isChosen} onChange={onChoose} />
      {children}
    </label>
  )
}
