import { useQuery } from 'dogged-query/react'
import { type ReactNode, useState } from 'react'
import { FAULT_KINDS, type Reach } from '../../protocol/faults'
import { Choice } from '../ui/choice'
import { ReachPicker } from './reach-picker'
import { useFaults } from './store'
import { describeFault, FAULT_WORDING } from './wording'
import './faults.css'

export function FaultPanel(): ReactNode {
  const { value: report } = useQuery(useFaults, (state) => state.report)
  const isRunning = useFaults((state) => state.control.isOnline)
  const setFault = useFaults((state) => state.setFault.trigger)
  const [reach, setReach] = useState<Reach>({ type: 'all' })
  const activeKind = report?.fault.kind ?? 'none'

  function changeReach(wanted: Reach): void {
    setReach(wanted)
    if (activeKind !== 'none') setFault({ kind: activeKind, reach: wanted })
  }

  return (
    <aside
      className="panel faults"
      aria-labelledby="faults-title"
      data-healthy={isRunning && activeKind === 'none'}
    >
      <h2 id="faults-title">Break the server</h2>
      <fieldset disabled={!isRunning}>
        <legend className="visually-hidden">Fault</legend>
        {FAULT_KINDS.map((kind) => (
          <Choice
            key={kind}
            group="fault"
            isChosen={kind === activeKind}
            onChoose={() => setFault({ kind, reach })}
          >
            {FAULT_WORDING[kind].label}
          </Choice>
        ))}
      </fieldset>
      <ReachPicker reach={reach} onChange={changeReach} />
      <p role="status" aria-label="Server" className="verdict">
        {isRunning ? (
          <>
            <strong>{report && describeFault(report.fault)}</strong> {FAULT_WORDING[activeKind].hint}
          </>
        ) : (
          <>
            <strong>The server’s process is not running.</strong> Start it again, and the page catches up by
            itself.
          </>
        )}
      </p>
      <dl>
        <div>
          <dt>requests</dt>
          <dd>{report?.requests}</dd>
        </div>
        <div>
          <dt>writes applied</dt>
          <dd>{report?.writesApplied}</dd>
        </div>
        <div>
          <dt>repeats ignored</dt>
          <dd>{report?.repeatsIgnored}</dd>
        </div>
      </dl>
    </aside>
  )
}
