import { labelOf } from '../libraries'
import { figureOf } from '../series'
import { type Comparison, figureIn, rankedPeers } from './comparisons'

const columns = 2
const panel = { width: 440, height: 176, margin: 20 }
const bar = { left: 112, longest: 220, height: 14, step: 21 }
/** A bar is cut at this many times the leaders' figure, so that one slow library does not flatten the rest. */
const cutAt = 3

const style = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 }
  .title, text.dogged { font-weight: 600 }
  .note { fill: #59636e }
  .page, rect.gap { fill: #fff }
  rect { fill: #8c959f }
  rect.dogged { fill: #bc4c00 }
  rect.floor { fill: #d1d9e0 }`

/** A panel of bars for each comparison, and one of notes. */
export function drawChart(comparisons: Comparison[]): string {
  // The bundle has no second size to stand beside, so it goes last and the pairs line up.
  const panels = comparisons
    .toSorted((left, right) => Number(!left.rows) - Number(!right.rows))
    .map(drawPanel)
  const cells = [...panels, drawNotes()]
  const width = columns * panel.width + panel.margin
  const height = Math.ceil(cells.length / columns) * panel.height + panel.margin
  const placed = cells.map((cell, index) => {
    const x = panel.margin + (index % columns) * panel.width
    const y = panel.margin + Math.floor(index / columns) * panel.height
    return `<g transform="translate(${x} ${y})">\n${cell}\n</g>`
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    '<title>Time, heap and bundle size of dogged-query and its peers</title>',
    `<style>${style}\n</style>`,
    `<rect class="page" width="${width}" height="${height}" rx="6"/>`,
    ...placed,
    '</svg>\n',
  ].join('\n')
}

function drawPanel(comparison: Comparison): string {
  const figures = comparison.entries.map(({ series }) => figureOf(series) ?? 0)
  const leaders = Math.max(figureIn(comparison, 'dogged') ?? 0, rankedPeers(comparison)[0]?.figure ?? 0)
  const fullScale = Math.min(Math.max(...figures), leaders * cutAt)
  const bars = comparison.entries.map(({ library, series }, index) => {
    const y = 24 + index * bar.step
    const baseline = y + bar.height - 3
    const name = text(0, baseline, library, labelOf(library))
    const figure = figureOf(series)
    if (figure === undefined)
      return name + text(bar.left, baseline, 'note', series.problem?.split(':')[0] ?? '')
    const length = Math.max(1, Math.round(Math.min(1, figure / fullScale) * bar.longest))
    return [
      name,
      rect(bar.left, y, length, library),
      figure > fullScale ? rect(bar.left + length - 14, y, 4, 'gap') : '',
      text(bar.left + length + 6, baseline, library, comparison.format(figure)),
    ].join('')
  })
  return [text(0, 12, 'title', comparison.title), ...bars].join('\n')
}

function drawNotes(): string {
  const notes = [
    'Medians. Shorter is better.',
    'Each panel has its own scale, from zero.',
    'A bar with a gap is cut short.',
    'The floor is React with no library.',
    'Heap is counted over the floor; bundles are gzipped.',
  ]
  return notes.map((note, index) => text(0, 35 + index * bar.step, 'note', note)).join('\n')
}

function text(x: number, y: number, className: string, content: string): string {
  return `<text x="${x}" y="${y}" class="${className}">${content}</text>`
}

function rect(x: number, y: number, width: number, className: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${bar.height}" class="${className}"/>`
}
