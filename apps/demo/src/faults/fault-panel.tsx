import { useQuery } from 'dogged-query/react'
import { type ReactNode, useState } from 'react'
import { FAULT_KINDS } from '../../protocol/faults'
import { useApp } from '../store'
import { Choice } from '../ui/choice'
import { ReachPicker } from './reach-picker'
import { faultSetter, serverReport, useFaults } from './store'
import { describeFault, FAULT_WORDING } from './wording'
import './faults.css'

export function FaultPanel(): ReactNode {
  const page = useApp((state) => state.page)
  const { value: report } = useQuery(useFaults, serverReport)
  const isRunning = useFaults((state) => state.control.isOnline)
  const setFault = useFaults((state) => faultSetter(state).trigger)
  const [isOpen, setIsOpen] = useState(false)
  // The server alone knows the fault, so the panel is right after a reload and in every tab.
  const fault = isRunning ? report?.fault : undefined

  return (
    <aside
      className="panel faults"
      aria-labelledby="faults-title"
      data-open={isOpen}
      data-healthy={isRunning && (!fault || fault.kind === 'none')}
    >
      <header className="row apart">
        <h2 id="faults-title">Break the server</h2>
        {/* Only on a phone, where the whole panel would fill the first screen. */}
        <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          {fault ? FAULT_WORDING[fault.kind].label : 'Faults'}
        </button>
      </header>
      <fieldset disabled={!fault}>
        <legend className="visually-hidden">Fault</legend>
        {FAULT_KINDS.map((kind) => (
          <Choice
            key={kind}
            group="fault"
            isChosen={kind === fault?.kind}
            onChoose={() => fault && setFault({ ...fault, kind })}
          >
            {FAULT_WORDING[kind].label}
          </Choice>
        ))}
      </fieldset>
      <ReachPicker reach={fault?.reach} onChange={(reach) => fault && setFault({ ...fault, reach })} />
      <p role="status" aria-label="Server" className="verdict">
        {isRunning ? (
          report && (
            <>
              <strong>{describeFault(report)}</strong> {FAULT_WORDING[report.fault.kind][page]}
            </>
          )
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
