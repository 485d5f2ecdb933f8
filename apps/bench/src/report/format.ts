import { median, type Series } from '../series'

export function whole(value: number): string {
  return (Math.round(value) || 0).toLocaleString('en-US')
}

/** Three significant digits, or a whole number if it has more. */
export function rounded(value: number): string {
  return Math.abs(value) >= 99.95 ? whole(value) : value.toPrecision(3)
}

export const bytes = (value: number): string => `${whole(value)} B`
export const milliseconds = (value: number): string => `${rounded(value)} ms`
export const seconds = (ms: number): string => `${rounded(ms / 1000)} s`
export const times = (ratio: number): string =>
  `${ratio >= 10 ? whole(ratio) : ratio.toFixed(ratio < 0.1 ? 3 : 2)}×`
export const tabsOf = (count: number): string => `${count} ${count === 1 ? 'tab' : 'tabs'}`

export function ratioOf(value: number | undefined, base: number | undefined): number | undefined {
  return value === undefined || base === undefined ? undefined : value / base
}

export function orBlank(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? '' : format(value)
}

/** The median with the lowest and highest sample, or why there is none. */
export function spread({ samples, problem }: Series, format: (value: number) => string): string {
  if (problem) return problem
  const figure = format(median(samples))
  if (samples.length === 1) return figure
  return `${figure} (${rounded(Math.min(...samples))}–${rounded(Math.max(...samples))})`
}

/** The median alone, or why there is none. */
export const middle = ({ samples, problem }: Series, format: (value: number) => string): string =>
  problem ?? format(median(samples))

/** Markdown, padded so that it also reads in a terminal. With no rows it is empty. */
export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return ''
  const lines = [head, ...rows].map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|')))
  const widths = head.map((_, column) => Math.max(3, ...lines.map((cells) => cells[column]?.length ?? 0)))
  return lines
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((cells) => `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`)
    .join('\n')
}
