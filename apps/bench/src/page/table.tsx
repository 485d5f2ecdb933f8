import { type ReactNode, useLayoutEffect } from 'react'
import { createRoot } from 'react-dom/client'
import type { Row, Subject } from '../subjects/subject'
import { verify } from './verify'

const childrenPerParent = 32

export interface Table {
  render: () => void
  /** Resolves in the commit that brings the number of rows showing `version` to `count`. */
  untilShown: (version: number, count: number) => Promise<void>
  /** Throws unless the DOM has `count` rows of `version`, each in its own place. */
  verifyShown: (version: number, count: number) => void
  unmount: () => void
}

export function rowAt(id: number, version: number): Row {
  return { id, name: `Row ${id}`, version }
}

function textOf(row: Row): string {
  return `${row.name}, version ${row.version}`
}

interface Source {
  useRow: Subject['useRow']
  onShown: (version: number | undefined) => void
}

function RowView({ source: { useRow, onShown }, id }: { source: Source; id: number }): ReactNode {
  const row = useRow(id)
  const version = row?.version
  useLayoutEffect(() => onShown(version), [onShown, version])
  return <p>{row ? textOf(row) : 'Loading'}</p>
}

function Branch({ source, from, to }: { source: Source; from: number; to: number }): ReactNode {
  let step = 1
  while (step * childrenPerParent < to - from) step *= childrenPerParent
  const children: ReactNode[] = []
  for (let id = from; id < to; id += step) {
    children.push(
      step === 1 ? (
        <RowView key={id} source={source} id={id} />
      ) : (
        <Branch key={id} source={source} from={id} to={Math.min(id + step, to)} />
      ),
    )
  }
  return <div>{children}</div>
}

/** The app that every library renders: a component per row, in a tree. */
export function createTable(subject: Subject, rows: number): Table {
  const container = document.body.appendChild(document.createElement('div'))
  // Layout and paint cost every library the same, and would only blur the difference.
  container.hidden = true
  const root = createRoot(container)
  let awaited: { version: number; missing: number; resolve: () => void } | undefined

  const source: Source = {
    useRow: subject.useRow,
    onShown: (version) => {
      if (awaited && version === awaited.version && --awaited.missing === 0) awaited.resolve()
    },
  }

  return {
    render: () => {
      const app = <Branch source={source} from={0} to={rows} />
      root.render(subject.wrap?.(app) ?? app)
    },
    untilShown: (version, count) =>
      new Promise((resolve) => {
        awaited = { version, missing: count, resolve }
      }),
    verifyShown: (version, count) => {
      const shown = [...container.querySelectorAll('p')].filter(
        (element, id) => element.textContent === textOf(rowAt(id, version)),
      )
      verify(`Rows showing version ${version}`, shown.length, count)
    },
    unmount: () => {
      root.unmount()
      container.remove()
    },
  }
}
