import { Fragment, memo, type ReactNode } from 'react'
import { printValue } from '../print-value.js'
import { preview } from '../wording.js'

/** The most characters that the details show of one value. */
export const LONGEST_VALUE = 20_000

/** A status in words, tinted by `status`. */
export function Badge({ status, children = status }: { status: string; children?: string }): ReactNode {
  return (
    <span className="dq-badge" data-status={status}>
      {children}
    </span>
  )
}

/** Words for screen readers, in place of a column's heading. */
export function Spoken({ children }: { children: string }): ReactNode {
  return <span className="dq-spoken">{children}</span>
}

/** Names and their values. One whose value is `undefined` or `false` is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="dq-facts">
      {Object.entries(of)
        .filter(([, fact]) => fact !== undefined && fact !== false)
        .map(([name, fact]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{fact}</dd>
          </Fragment>
        ))}
    </dl>
  )
}

/** A value on one line, printed again only when it changes. */
export const Preview = /* @__PURE__ */ memo(function Preview({ value }: { value: unknown }): ReactNode {
  return <code>{preview(value)}</code>
})

/** A value in full, up to 20,000 characters, printed again only when it changes. */
export const FullValue = /* @__PURE__ */ memo(function FullValue({ value }: { value: unknown }): ReactNode {
  return <pre>{printValue(value, LONGEST_VALUE, '  ')}</pre>
})

/** The pane beside a list, about its selected row. */
export function Detail({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="dq-detail" aria-label="Details" tabIndex={0}>
      <p className="dq-title">{title}</p>
      {children}
    </section>
  )
}
