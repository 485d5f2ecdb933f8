import { QueryDevtools } from 'dogged-query/devtools'
import { type ReactNode, useState } from 'react'
import { Choice } from '../ui/choice'
import { useIsNarrow } from '../ui/use-is-narrow'
import { useInspected } from './inspected'

const LABELS = { timeline: 'Timeline', all: 'All devtools', hidden: 'Hide' }

type Shown = keyof typeof LABELS

export function Inspector(): ReactNode {
  const store = useInspected((state) => state.store)
  const [shown, setShown] = useState<Shown>('timeline')
  // A phone has no room to spare, so there the devtools wait behind their own button.
  if (useIsNarrow()) return <QueryDevtools store={store} floating />

  return (
    <section className="inspector" aria-label="Inspector" data-shown={shown}>
      <fieldset>
        <legend className="visually-hidden">Show</legend>
        {(Object.keys(LABELS) as Shown[]).map((option) => (
          <Choice
            key={option}
            group="inspector"
            isChosen={option === shown}
            onChoose={() => setShown(option)}
          >
            {LABELS[option]}
          </Choice>
        ))}
      </fieldset>
      {/* Hidden and not unmounted, so that it goes on recording. */}
      <div className="devtools" hidden={shown === 'hidden'}>
        <QueryDevtools store={store} view={shown === 'all' ? undefined : 'timeline'} />
      </div>
    </section>
  )
}
