import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react'

/** In px. Every row is this high, so that only those in view need to exist. */
export const ROW_HEIGHT = 28
const SPARE_ROWS = 10

interface RowListProps<Row> {
  label: string
  rows: Row[]
  selected: Row | undefined
  onSelect: (row: Row) => void
  /** The cells of one row. */
  children: (row: Row) => ReactNode
}

/** In a narrow panel the details open below the list, where the row that was just picked may have been. */
function revealSelection(list: HTMLElement): void {
  const bottom = list.querySelector('[aria-selected=true]')?.getBoundingClientRect().bottom ?? -Infinity
  list.scrollTop += Math.max(bottom - list.getBoundingClientRect().bottom, 0)
}

/** A list box of any length. It is one tab stop; the arrow, page, Home and End keys move the selection. */
export function RowList<Row extends { id: string; kind: string }>(props: RowListProps<Row>): ReactNode {
  const { label, rows, selected, onSelect, children: cellsOf } = props
  const listId = useId()
  const box = useRef<HTMLDivElement>(null)
  const [top, setTop] = useState(0)
  const [height, setHeight] = useState(0)
  const inView = Math.ceil(height / ROW_HEIGHT)
  const first = Math.max(Math.min(Math.floor(top / ROW_HEIGHT), rows.length - inView) - SPARE_ROWS, 0)
  const drawn = rows.slice(first, first + inView + 2 * SPARE_ROWS)
  const position = selected ? rows.indexOf(selected) : -1

  useEffect(() => {
    const element = box.current as HTMLDivElement
    const observer = new ResizeObserver(() => {
      setHeight(element.clientHeight)
      revealSelection(element)
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [])

  function move(event: KeyboardEvent<HTMLDivElement>): void {
    const moves: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: inView,
      PageUp: -inView,
      End: Infinity,
      Home: -Infinity,
    }
    const step = moves[event.key]
    if (step === undefined || !rows.length) return
    event.preventDefault()
    const target = Math.min(Math.max(position + step, 0), rows.length - 1)
    const nearest = Math.min(Math.max(top, (target + 1) * ROW_HEIGHT - height), target * ROW_HEIGHT)
    event.currentTarget.scrollTop = nearest
    setTop(nearest)
    onSelect(rows[target] as Row)
  }

  return (
    <div
      ref={box}
      className="dq-rows"
      role="listbox"
      aria-label={label}
      aria-activedescendant={selected && drawn.includes(selected) ? `${listId}${position}` : undefined}
      tabIndex={0}
      onKeyDown={move}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div role="presentation" style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
        {drawn.map((row, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box has the focus and the keys
          <div
            key={row.id}
            id={`${listId}${first + index}`}
            className="dq-row"
            role="option"
            aria-selected={row === selected}
            aria-posinset={first + index + 1}
            aria-setsize={rows.length}
            data-kind={row.kind}
            onClick={() => onSelect(row)}
          >
            {cellsOf(row)}
          </div>
        ))}
      </div>
    </div>
  )
}
