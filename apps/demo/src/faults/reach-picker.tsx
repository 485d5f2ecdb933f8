import { type ReactNode, useState } from 'react'
import type { Reach } from '../../protocol/faults'
import { Choice } from '../ui/choice'

interface ReachPickerProps {
  reach: Reach
  onChange: (reach: Reach) => void
}

export function ReachPicker({ reach, onChange }: ReachPickerProps): ReactNode {
  const [count, setCount] = useState(3)
  const [percent, setPercent] = useState(50)

  function chooseNext(wanted: number): void {
    setCount(wanted)
    onChange({ type: 'next', count: wanted })
  }

  function chooseShare(wanted: number): void {
    setPercent(wanted)
    onChange({ type: 'share', percent: wanted })
  }

  return (
    <fieldset className="reach">
      <legend>Which requests</legend>
      <Choice group="reach" isChosen={reach.type === 'all'} onChoose={() => onChange({ type: 'all' })}>
        All
      </Choice>
      <Choice group="reach" isChosen={reach.type === 'next'} onChoose={() => chooseNext(count)}>
        The next {count}
      </Choice>
      <Choice group="reach" isChosen={reach.type === 'share'} onChoose={() => chooseShare(percent)}>
        {percent}%
      </Choice>
      {reach.type === 'next' && (
        <input
          type="range"
          aria-label="How many requests"
          min={1}
          max={12}
          value={count}
          onChange={(event) => chooseNext(event.target.valueAsNumber)}
        />
      )}
      {reach.type === 'share' && (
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
