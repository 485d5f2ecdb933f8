import { ROW_HEIGHT } from './ui/row-list.js'

// The first rule undoes the page's own rules for bare elements.
const FRAME = `
.dq * { all: revert; box-sizing: border-box; min-width: 0; margin: 0; padding: 0 }
.dq {
  --dq-paper: var(--dq-background, light-dark(#fff, #1c1f24));
  --dq-ink: light-dark(#1f242b, #e9ecf1);
  --dq-muted: light-dark(#59626e, #a5aebb);
  --dq-line: color-mix(in srgb, var(--dq-ink) 14%, var(--dq-paper));
  --dq-wash: color-mix(in srgb, var(--dq-ink) 4%, var(--dq-paper));
  --dq-busy: light-dark(#1b5fc1, #85b6ff);
  --dq-good: light-dark(#17703c, #6fd399);
  --dq-wait: light-dark(#855400, #f0c062);
  --dq-bad: light-dark(#b92828, #ff9088);
  --dq-mono: 12px ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  container: dq / size;
  contain-intrinsic-size: 640px 420px;
  position: relative; height: 100%; overflow: hidden;
  font: 13px/1.4 system-ui, "Liberation Sans", sans-serif; font-variant-numeric: tabular-nums; text-align: left;
  color: var(--dq-ink); background: var(--dq-paper);
}
.dq .dq-frame { position: absolute; inset: 0; display: flex; flex-direction: column }
.dq :is(code, pre) { font: var(--dq-mono) }
.dq small { font-size: 12px; color: var(--dq-muted); white-space: nowrap }
.dq :is(button, select, input) {
  flex: none; height: 26px; padding: 0 8px; border: 1px solid color-mix(in srgb, var(--dq-ink) 30%, var(--dq-paper));
  border-radius: 6px; font: inherit; color: inherit; background: var(--dq-paper);
}
.dq input { flex: 0 1 220px }
.dq button { cursor: pointer }
.dq button:hover { background: var(--dq-wash) }
.dq button[aria-pressed=true] { color: var(--dq-paper); background: var(--dq-ink) }
.dq :is(:disabled, [aria-disabled=true]) { opacity: .5; cursor: default }
.dq :focus-visible { outline: 2px solid var(--dq-busy); outline-offset: -2px }
.dq .dq-tabs { display: flex; flex: none; padding: 0 4px; border-bottom: 1px solid var(--dq-line); overflow-x: auto; background: var(--dq-wash) }
.dq .dq-tabs button { height: 34px; padding: 0 10px; border: 0; border-radius: 0; font-weight: 600; color: var(--dq-muted); background: none }
.dq .dq-tabs [aria-selected=true] { border-bottom: 2px solid var(--dq-busy); padding-top: 2px; color: var(--dq-ink) }
.dq .dq-view { display: flex; flex: 1; flex-direction: column; min-height: 0 }
.dq .dq-toolbar { display: flex; flex: none; align-items: center; gap: 6px; padding: 6px 12px; border-bottom: 1px solid var(--dq-line) }
.dq .dq-push { margin-left: auto }
.dq .dq-empty { padding: 24px 12px; text-align: center; color: var(--dq-muted) }
.dq .dq-spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
.dq .dq-badge {
  --dq-tone: var(--dq-muted);
  padding: 1px 8px; border-radius: 99px; font-size: 12px; font-weight: 600; white-space: nowrap;
  color: var(--dq-tone); background: color-mix(in srgb, var(--dq-tone) 12%, var(--dq-paper));
}
.dq :is([data-status=loading], [data-status=optimistic]) { --dq-tone: var(--dq-busy) }
.dq :is([data-status=success], [data-status=online]) { --dq-tone: var(--dq-good) }
.dq :is([data-status=retrying], [data-status=paused]) { --dq-tone: var(--dq-wait) }
.dq :is([data-status=error], [data-status=parked], [data-status=offline], [data-status=stopped]) { --dq-tone: var(--dq-bad) }
`

const LISTS = `
.dq .dq-split { display: flex; flex: 1; min-height: 0 }
.dq .dq-table { container: dq-table / size; display: flex; flex: 3 1 0; flex-direction: column }
.dq .dq-rows { flex: 1; overflow-y: auto; overflow-anchor: none; scrollbar-gutter: stable }
.dq .dq-row { position: relative; display: grid; flex: none; align-items: center; gap: 10px; height: ${ROW_HEIGHT}px; padding: 0 12px; cursor: default }
.dq .dq-row > span { overflow: hidden; line-height: 22px; white-space: nowrap; text-overflow: ellipsis }
.dq .dq-queries .dq-row { grid-template-columns: minmax(0, 2fr) 112px 48px 52px minmax(0, 3fr) }
.dq .dq-writes .dq-row { grid-template-columns: minmax(0, 1fr) 112px }
.dq .dq-records .dq-row { grid-template-columns: minmax(0, 2fr) minmax(0, 2fr) minmax(0, 3fr) }
.dq .dq-head { overflow: hidden; scrollbar-gutter: stable; font-size: 12px; color: var(--dq-muted); border-bottom: 1px solid var(--dq-line) }
.dq [role=option]:hover { background: var(--dq-wash) }
.dq [role=option][aria-selected=true] { background: color-mix(in srgb, var(--dq-busy) 11%, var(--dq-paper)); box-shadow: inset 3px 0 var(--dq-busy) }
.dq .dq-rows[aria-activedescendant] { outline: 0 }
.dq .dq-rows:focus-visible [aria-selected=true] { outline: 2px solid var(--dq-busy); outline-offset: -2px }
.dq :is([data-kind=call], [data-kind=parked], [data-kind=record]) > :first-child { padding-left: 16px }
.dq .dq-wide { grid-column: 1 / -1 }
.dq .dq-number { text-align: right }
.dq :is(.dq-preview, [data-past=true]) { color: var(--dq-muted) }
.dq [data-past=true] strong { font-weight: 400 }
.dq .dq-detail { display: grid; flex: 2 1 0; align-content: start; gap: 10px; padding: 10px 12px; overflow: auto; border-left: 1px solid var(--dq-line) }
.dq .dq-title { font-size: 14px; font-weight: 700; overflow-wrap: anywhere }
.dq .dq-actions { display: flex; gap: 6px }
.dq .dq-facts { display: grid; grid-template-columns: max-content 1fr; gap: 3px 12px; overflow-wrap: anywhere }
.dq .dq-holders { list-style: none }
.dq dt { color: var(--dq-muted) }
.dq pre { padding: 8px 10px; border-radius: 6px; line-height: 1.45; white-space: pre-wrap; overflow-wrap: anywhere; background: var(--dq-wash) }
.dq .dq-cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(280px, 100%), 1fr)); align-items: start; gap: 12px; padding: 12px; overflow-y: auto }
.dq .dq-cards section { display: grid; justify-items: start; gap: 10px; padding: 12px; border: 1px solid var(--dq-line); border-radius: 8px }
@container dq-table (width < 560px) {
  .dq .dq-queries .dq-row { grid-template-columns: minmax(0, 1fr) 108px 44px 52px; gap: 2px; padding-right: 2px }
  .dq .dq-records .dq-row { grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) }
  .dq .dq-preview { display: none }
}
@container dq (width < 640px) {
  .dq .dq-split { flex-direction: column }
  .dq .dq-detail { flex-grow: 3; border-top: 1px solid var(--dq-line); border-left: 0 }
  .dq .dq-toolbar small { display: none }
}
@container dq (width < 440px) {
  .dq .dq-tabs button { flex-grow: 1; padding-inline: 3px; font-size: 12px }
}
`

// An attempt keeps a least width, and the waits give way, so that two attempts in one moment show as two.
// A label that does not fit wraps, after its empty `::before`, onto a line that is out of sight.
const TIMELINE = `
.dq .dq-legend { display: flex; flex-wrap: wrap; gap: 0 12px; height: 18px; overflow: hidden; font-size: 12px; color: var(--dq-muted) }
.dq .dq-legend span { display: flex; align-items: center; gap: 5px; height: 18px }
.dq .dq-legend :is([data-span=stream], [data-span=wait], [data-span=pause]) { min-width: 16px }
.dq .dq-chart { --dq-names: clamp(72px, 12cqw, 130px); position: relative; display: flex; flex: 1; min-height: 0; padding-top: 20px }
.dq .dq-axis { position: absolute; inset: 0 0 0 var(--dq-names); overflow: hidden; font-size: 11px; color: var(--dq-muted) }
.dq .dq-axis > * { position: absolute; height: 100%; padding: 3px 4px; border-left: 1px solid var(--dq-line) }
.dq .dq-axis i { top: 20px; border-color: var(--dq-busy) }
.dq .dq-lanes { position: relative; flex: 1; overflow-y: auto; scrollbar-width: thin; list-style: none }
.dq .dq-lanes li { display: grid; grid-template-columns: var(--dq-names) 1fr; border-top: 1px solid var(--dq-line) }
.dq .dq-lanes li > span { padding: 7px 4px 0 12px; overflow: hidden; font-weight: 600; text-overflow: ellipsis; white-space: nowrap }
.dq .dq-lane-row { position: relative; height: 31px; overflow: hidden }
.dq .dq-key { position: absolute; top: 1px; padding-right: 6px; overflow: hidden; font: var(--dq-mono); font-size: 11px; white-space: nowrap; text-overflow: ellipsis; color: var(--dq-muted) }
.dq .dq-bar { position: absolute; top: 14px; display: flex; min-width: min-content; height: 14px }
.dq [data-span] { position: relative; flex: 0 1 0; height: 14px; font-style: normal }
.dq [data-span] b { position: absolute; inset: 0; display: flex; flex-wrap: wrap; justify-content: center; overflow: hidden; font-size: 11px; font-weight: 600; line-height: 14px; white-space: nowrap }
.dq [data-span] b::before { content: ""; width: 1px; height: 14px }
.dq :is([data-span=attempt], [data-span=replied], [data-span=failed], [data-span=stream]) { min-width: 9px; margin-right: 1px; border-radius: 5px }
.dq [data-span=attempt] { border: 2px solid var(--dq-busy) }
.dq [data-outcome] [data-span=attempt] { border-color: var(--dq-muted) }
.dq [data-span=replied] { background: var(--dq-good) }
.dq [data-span=stream] { color: var(--dq-good); background: color-mix(in srgb, var(--dq-good) 20%, var(--dq-paper)) }
.dq [data-span=failed] { border-radius: 0; background: var(--dq-bad); clip-path: polygon(4.5px 0, calc(100% - 4.5px) 0, 100% 50%, calc(100% - 4.5px) 100%, 4.5px 100%, 0 50%) }
.dq :is([data-span=wait], [data-span=retrying]) { color: var(--dq-wait); background: color-mix(in srgb, #f0b030 26%, var(--dq-paper)) }
.dq [data-span=pause] { color: var(--dq-muted); background: repeating-linear-gradient(135deg, var(--dq-line) 0 3px, var(--dq-paper) 3px 6px) }
.dq [data-span=held] { background: linear-gradient(var(--dq-muted) 0 0) center / 100% 1px no-repeat }
.dq :is([data-span=offline], [data-span=stopped]) { color: var(--dq-bad); background: color-mix(in srgb, var(--dq-bad) 14%, var(--dq-paper)) }
.dq :is([data-span=retrying], [data-span=offline], [data-span=stopped]) { box-shadow: inset 2px 0 var(--dq-bad) }
.dq [data-outcome]::after { font: 700 12px/14px system-ui, sans-serif }
.dq [data-outcome=drop]::after { content: "✕"; color: var(--dq-ink) }
.dq .dq-bar[data-outcome=error]::after { content: "!"; padding-left: 2px; color: var(--dq-bad) }
.dq .dq-bar[data-outcome=parked]::after { content: "P"; padding-left: 2px; color: var(--dq-bad) }
.dq .dq-bar:is([data-outcome=withdrawn], [data-outcome=unseen])::after { content: "…"; color: var(--dq-muted) }
.dq .dq-bar[data-outcome=online]::after { content: ""; flex: none; width: 3px; background: var(--dq-good) }
.dq .dq-bar[data-outcome=success]:not(:has([data-span=replied]))::after { content: "•"; color: var(--dq-good) }
.dq .dq-log { flex: 1; padding: 4px 12px; overflow-y: auto; list-style: none; overflow-wrap: anywhere }
.dq .dq-log li { padding: 3px 0 }
.dq .dq-log :is(time, span) { color: var(--dq-muted) }
@container dq (width < 560px) {
  .dq .dq-axis > span { font-size: 0 }
  .dq .dq-legend { display: none }
  .dq .dq-chart { padding-top: 0 }
  .dq .dq-axis i { top: 0 }
  .dq .dq-lanes li > span { padding-left: 8px; font-size: 11px }
}
@media (pointer: coarse) {
  .dq :is(button, select, input), .dq .dq-tabs button { height: 44px }
}
@media (forced-colors: active) {
  .dq :is(.dq-bar, .dq-legend i) { forced-color-adjust: none }
  .dq :is([role=option][aria-selected=true], [aria-pressed=true]) { outline: 2px solid Highlight; outline-offset: -2px }
}
`

/** Outweighs a page's rules such as `.app input:not([type=radio])`. */
const STRONG_SCOPE = '.dq.dq.dq '

/** The panel's style sheet. Its colours follow the `color-scheme` of the page. */
export const STYLES: string = (FRAME + LISTS + TIMELINE).replaceAll('.dq ', STRONG_SCOPE)

/** The style sheet of the button that floats over the page, and of the box that it opens. */
export const FLOATING_STYLES: string = `
.dq-floating { display: contents }
.dq-floating.dq-floating.dq-floating > :is(button, div) {
  all: revert; position: fixed; z-index: 2147483647; box-sizing: border-box;
  border: 1px solid light-dark(#c4c9d1, #4a515c); box-shadow: 0 4px 18px #0004;
}
.dq-floating.dq-floating.dq-floating > button {
  inset: auto 10px 10px auto; height: 44px; padding: 0 16px; border-radius: 22px; cursor: pointer;
  font: 600 13px system-ui, "Liberation Sans", sans-serif; color: #e9ecf1; background: #1c1f24;
}
.dq-floating.dq-floating.dq-floating > div {
  inset: auto 10px 62px auto; width: min(1000px, 100% - 20px); height: min(420px, 55dvh); overflow: hidden; border-radius: 12px;
}
`
