import { isPlainObject } from '../platform/compare.js'
import { warn } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import type { Topic } from '../store/emitter.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { isSavedForm } from '../store/saved-form.js'

/** The saved forms that earlier releases left in `persist`'s item. They stay there until something else has them. */
export interface OldForms {
  _byField?: AnyState
  /** Something has undertaken to store them. */
  _areAwaited?: boolean
}

/** `persist` has read old saved forms, and the store shows what it read with them. */
export const OLD_FORMS: Topic<() => void> = 'old-forms'

/** How long an app has to call `saveQueries` before it is told to, in ms. */
const GRACE = 1000

export const oldFormsOf = (runtime: Runtime): OldForms => runtime._feature('old-forms', () => ({}))

export function forgetOldForms(runtime: Runtime): void {
  oldFormsOf(runtime)._byField = undefined
}

/** Has `persist` write its item again, without them. */
export function dropOldForms(runtime: Runtime): void {
  if (!oldFormsOf(runtime)._byField) return
  forgetOldForms(runtime)
  runtime._scheduler._defer(() => runtime._api.setState({}))
}

export function awaitOldForms(runtime: Runtime): void {
  oldFormsOf(runtime)._areAwaited = true
}

/** What `persist` has read, less the saved forms, which are kept. */
export function setOldFormsAside(runtime: Runtime, saved: unknown): unknown {
  const old = oldFormsOf(runtime)
  const fields = isPlainObject(saved) ? Object.entries(saved) : []
  const forms = fields.filter(([, value]) => isSavedForm(value))
  old._byField = forms.length ? Object.fromEntries(forms) : undefined
  if (!forms.length) return saved

  if (runtime._resetAt >= 0) dropOldForms(runtime)
  runtime._scheduler._defer(() => runtime._events._emit(OLD_FORMS))
  if (process.env.NODE_ENV !== 'production') {
    const names = forms.map(([name]) => name)
    const advice = `persist no longer saves queries, and holds old values of "${names}". Call saveQueries to take them over.`
    startTimer(() => old._areAwaited || warn(advice), GRACE, true)
  }
  return Object.fromEntries(fields.filter(([, value]) => !isSavedForm(value)))
}

/** What `persist` is to write, with the saved forms that are still its to keep. */
export function withOldForms(runtime: Runtime, chosen: unknown): unknown {
  const { _byField: forms } = oldFormsOf(runtime)
  return forms && isPlainObject(chosen) ? { ...forms, ...chosen } : chosen
}
