import { type ReactNode, useRef } from 'react'
import { links } from '../../route'
import { useApp } from '../../store'
import { ignoreRestOfDoubleClick } from '../../ui/double-click'
import { dogRecords } from '../dog-records'
import { useFailures } from './use-failures'
import type { Write } from './writes'

function DogLink({ write }: { write: Write }): ReactNode {
  const known = useApp(dogRecords.at(write.id)).value
  return <a href={links.dog(write.id)}>{(known ?? write).name}</a>
}

function WriteSummary({ write }: { write: Write }): ReactNode {
  const dog = <DogLink write={write} />
  if (write.kind === 'admission')
    return (
      <>
        Admitting <q>{write.name}</q> the {write.breed}
      </>
    )
  if (write.kind === 'upload') return <>A photo of {dog}</>
  if (write.kind === 'deletion') return <>Deleting {dog}</>
  const { change } = write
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
    ignoreRestOfDoubleClick()
    list.current?.focus()
    choice()
  }

  return (
    <ul ref={list} tabIndex={-1} className="failures" aria-label="Failed edits" aria-live="polite">
      {failures.map(({ write, reason, mayHaveArrived, sendAgain, discard }) => (
        <li key={write.ref}>
          <div>
            <p>
              <strong>
                <WriteSummary write={write} />
              </strong>{' '}
              <span className="problem">{reason}</span>
            </p>
            {mayHaveArrived && (
              <small className="muted">
                It may have arrived.{sendAgain && ' Sent again, it counts once.'}
              </small>
            )}
          </div>
          {sendAgain && (
            <button type="button" onClick={() => choose(sendAgain)}>
              Send again
            </button>
          )}
          <button type="button" onClick={() => choose(discard)}>
            Discard
          </button>
        </li>
      ))}
    </ul>
  )
}
