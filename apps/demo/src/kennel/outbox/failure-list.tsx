import { type ReactNode, useRef } from 'react'
import { links } from '../../route'
import { useApp } from '../../store'
import { dogRecords } from '../dog-records'
import { useFailures } from './use-failures'
import type { Edit, Write } from './writes'

function DogLink({ edit }: { edit: Edit }): ReactNode {
  const known = useApp(dogRecords.at(edit.id)).value
  return <a href={links.dog(edit.id)}>{(known ?? edit).name}</a>
}

function WriteSummary({ write }: { write: Write }): ReactNode {
  if (!('change' in write))
    return (
      <>
        Admitting <q>{write.name}</q> the {write.breed}
      </>
    )
  const { change } = write
  const dog = <DogLink edit={write} />
  switch (change.type) {
    case 'treat':
      return <>A treat for {dog}</>
    case 'rename':
      return (
        <>
          Renaming {dog} to <q>{change.name}</q>
        </>
      )
    case 'note':
      return (
        <>
          A note on {dog}: <q>{change.text}</q>
        </>
      )
  }
}

export function FailureList(): ReactNode {
  const failures = useFailures()
  const list = useRef<HTMLUListElement>(null)

  // Either choice removes its own button, which would drop the focus.
  function choose(choice: () => void): void {
    list.current?.focus()
    choice()
  }

  return (
    <ul ref={list} tabIndex={-1} className="failures" aria-label="Failed edits" aria-live="polite">
      {failures.map(({ write, reason, sendAgain, discard }) => (
        <li key={write.ref}>
          <p>
            <strong>
              <WriteSummary write={write} />
            </strong>{' '}
            <span className="problem">{reason}</span>
          </p>
          <button type="button" onClick={() => choose(sendAgain)}>
            Send again
          </button>
          <button type="button" onClick={() => choose(discard)}>
            Discard
          </button>
        </li>
      ))}
    </ul>
  )
}
