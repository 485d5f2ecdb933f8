import { type ReactElement, type ReactNode, useState, useSyncExternalStore } from 'react'
import { misuse } from '../platform/errors.js'
import type { Store } from '../store/runtime.js'
import { hasRecords } from './engine/records.js'
import { checkStore } from './engine/store.js'
import { STYLES } from './styles.js'
import type { Recording } from './timeline/recording.js'
import { useRecording } from './timeline/use-recording.js'
import { Floating } from './ui/floating.js'
import { Tabs } from './ui/tabs.js'
import { ConnectionsView } from './views/connections-view.js'
import { QueriesView } from './views/queries-view.js'
import { RecordsView } from './views/records-view.js'
import { TimelineView } from './views/timeline-view.js'
import { WritesView } from './views/writes-view.js'

/** The props of `QueryDevtools`. */
export interface QueryDevtoolsProps<State> {
  /** A bound hook or a vanilla store, made with `queries`. */
  store: Store<State>
  /** Shows this view alone. By default there is a tab for each, but for `records` only if the store has some. */
  view?: 'queries' | 'timeline' | 'writes' | 'connections' | 'records'
  /** Shows a button in the window's corner, which opens the panel over the page. Default `false`. */
  floating?: boolean
}

type View = NonNullable<QueryDevtoolsProps<unknown>['view']>

const LABELS = {
  queries: 'Queries',
  timeline: 'Timeline',
  writes: 'Writes',
  connections: 'Connections',
}

const LABELS_WITH_RECORDS = { ...LABELS, records: 'Records' }

const VIEWS: Record<View, (props: { store: Store<unknown>; recording: Recording }) => ReactNode> = {
  queries: QueriesView,
  timeline: TimelineView,
  writes: WritesView,
  connections: ConnectionsView,
  records: RecordsView,
}

/**
 * A panel that shows a store's queries, timeline, writes, connections and records. It fills its parent, or is
 * 420 px high. It is not a reader, so it loads nothing and keeps nothing from being collected.
 */
export function QueryDevtools<State>({
  store,
  view,
  floating,
}: QueryDevtoolsProps<State>): ReactElement | null {
  checkStore(store)
  const readLabels = (): Partial<Record<View, string>> => (hasRecords(store) ? LABELS_WITH_RECORDS : LABELS)
  const labels = useSyncExternalStore(store.subscribe, readLabels, readLabels)
  if (view !== undefined && !Object.hasOwn(VIEWS, view)) {
    throw misuse(`the view of QueryDevtools must be one of ${Object.keys(labels).join(', ')}, not "${view}"`)
  }
  const [chosen, setChosen] = useState<View>('queries')
  const tab = chosen in labels ? chosen : 'queries'
  const recording = useRecording(store)
  const Shown = VIEWS[view ?? tab]
  const content = recording && <Shown store={store} recording={recording} />

  const panel = (
    <section className="dq" aria-label="Query devtools">
      {recording && (
        <div className="dq-frame">
          <style>{STYLES}</style>
          {view ? (
            <div className="dq-view">{content}</div>
          ) : (
            <Tabs labels={labels} chosen={tab} onChoose={setChosen}>
              {content}
            </Tabs>
          )}
        </div>
      )}
    </section>
  )
  if (!floating) return panel
  return recording ? <Floating>{panel}</Floating> : null
}
