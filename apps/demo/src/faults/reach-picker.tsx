import type { ReactNode } from 'react'
import type { Reach } from '../../protocol/faults'
import { Choice } from '../ui/choice'

interface ReachPickerProps {
  /** Nothing while the server has not said. */
  reach: Reach | undefined
  onChange: (reach: Reach) => void
}

export function ReachPicker({ reach, onChange }: ReachPickerProps): ReactNode {
  const count = reach?.type === 'next' ? reach.count : 3
  const percent = reach?.type === 'share' ? reach.percent : 50
  const chooseNext = (wanted: number): void => onChange({ type: 'next', count: wanted })
  const chooseShare = (wanted: number): void => onChange({ type: 'share', percent: wanted })

  return (
    <fieldset className="reach" disabled={!reach}>
      <legend>Which requests</legend>
      <Choice group="reach" isChosen={reach?.type === 'all'} onChoose={() => onChange({ type: 'all' })}>
        All
      </Choice>
      <Choice group="reach" isChosen={reach?.type === 'next'} onChoose={() => chooseNext(count)}>
        The next {count}
      </Choice>
      <Choice group="reach" isChosen={reach?.type === 'share'} onChoose={() => chooseShare(percent)}>
        {percent}%
      </Choice>
      {reach?.type === 'next' && (
        <input
          type="range"
          aria-label="How many requests"
          min={1}
          max={12}
          value={count}
          onChange={(event) => chooseNext(event.target.valueAsNumber)}
        />
      )}
      {reach?.type === 'share' && (
        <input
          type="range"
          aria-label="Percentage of requests"
          min={10}
          max={90}
          step={10}
          value={percent}
          onChange={(event) => chooseShare(event.target.valueAsNumber)}
        />
      )}
    </fieldset>
  )
}
