import { type KeyboardEvent, type ReactNode, useId } from 'react'

interface TabsProps<Name extends string> {
  labels: Partial<Record<Name, string>>
  chosen: Name
  onChoose: (name: Name) => void
  /** What the chosen tab shows. */
  children: ReactNode
}

/** A row of tabs over their panel. It is one tab stop; the arrow keys move along it. */
export function Tabs<Name extends string>({
  labels,
  chosen,
  onChoose,
  children,
}: TabsProps<Name>): ReactNode {
  const id = useId()
  const names = Object.keys(labels) as Name[]

  function move(event: KeyboardEvent): void {
    const at = names.indexOf(chosen)
    const targets: Record<string, number> = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }
    const target = targets[event.key]
    if (target === undefined) return
    event.preventDefault()
    const index = (target + names.length) % names.length
    onChoose(names[index] as Name)
    event.currentTarget.querySelectorAll('button')[index]?.focus()
  }

  return (
    <>
      <div className="dq-tabs" role="tablist" aria-label="Devtools views" onKeyDown={move}>
        {names.map((name) => (
          <button
            key={name}
            id={id + name}
            type="button"
            role="tab"
            aria-selected={name === chosen}
            aria-controls={id}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {labels[name]}
          </button>
        ))}
      </div>
      <div id={id} className="dq-view" role="tabpanel" aria-labelledby={id + chosen}>
        {children}
      </div>
    </>
  )
}
