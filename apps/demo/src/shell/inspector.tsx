import { QueryDevtools } from 'dogged-query/devtools'
import { type ReactNode, useState } from 'react'
import type { StoreApi } from 'zustand'
import { Choice } from '../ui/choice'

export function Inspector<State extends object>({ store }: { store: StoreApi<State> }): ReactNode {
  const [view, setView] = useState<'timeline' | undefined>('timeline')
  return (
    <section className="inspector" aria-label="Inspector" data-view={view}>
      <fieldset>
        <legend className="visually-hidden">Show</legend>
        <Choice group="inspector" isChosen={view === 'timeline'} onChoose={() => setView('timeline')}>
          Timeline
        </Choice>
        <Choice group="inspector" isChosen={view === undefined} onChoose={() => setView(undefined)}>
          All devtools
        </Choice>
      </fieldset>
      <div className="devtools">
        <QueryDevtools store={store} view={view} />
      </div>
    </section>
  )
}
