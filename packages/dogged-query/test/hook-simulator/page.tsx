import { Fragment, StrictMode, Suspense, useEffect } from 'react'
import { Boundary } from '../react/scheduled/stage'

/** The query that a widget reads in this state, and the path of the values that it may show. */
export function aimOf({ fields }, { target, id }, state) {
  const key = target === 'selected' ? state.selected : id
  return target === 'dog' || target === 'selected'
    ? { query: fields.dog.at(key), path: `dog/${state.breed}/${key}` }
    : { query: fields[target], path: `${target}/${state.breed}` }
}

function Widget({ app, widget }) {
  const { hook, demands } = widget
  const isList = hook.endsWith('Queries')
  // A list reads one more query, so that one of the two may wait for the other.
  const aims = isList ? [widget, { target: 'dog', id: (widget.id % 3) + 1 }] : [widget]
  const select = (state) => aims.map((aim) => aimOf(app, aim, state).query)
  const given = app.hooks[hook](app.store, isList ? select : (state) => select(state)[0], demands)
  const results = isList ? given : [given]
  app.onRender(aims, results)
  useEffect(() => {
    app.mounted.push(widget)
    return () => void app.mounted.splice(app.mounted.indexOf(widget), 1)
  }, [app, widget])
  return results.map(({ value, error, isPlaceholder, retryNow }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes
    <output key={index} data-aim={JSON.stringify(aims[index])} data-placeholder={isPlaceholder || undefined}>
      {error ? <button type="button" onClick={retryNow} /> : value}
    </output>
  ))
}

function Panel({ app, panel: { widgets, Lazy, isLazyFirst }, resetKey }) {
  return (
    <Boundary resetKey={resetKey}>
      <Suspense fallback={<progress />}>
        {Lazy && isLazyFirst && <Lazy />}
        {widgets.map((widget, index) => {
          // With another hook it is another component, and otherwise the same one with new props.
          const key = `${index} ${widget.hook}`
          return widget.hasOwnBoundary ? (
            <Boundary key={key} resetKey={resetKey}>
              <Widget app={app} widget={widget} />
            </Boundary>
          ) : (
            <Widget key={key} app={app} widget={widget} />
          )
        })}
        {Lazy && !isLazyFirst && <Lazy />}
      </Suspense>
    </Boundary>
  )
}

export function Page({ app, panels, resetKey, isStrict }) {
  const Mode = isStrict ? StrictMode : Fragment
  return (
    <Mode>
      {Object.entries(panels).map(
        ([slot, panel]) => panel && <Panel key={slot} app={app} panel={panel} resetKey={resetKey} />,
      )}
    </Mode>
  )
}
