export interface Outcome {
  state: 'pending' | 'resolved' | 'rejected'
  value?: unknown
  error?: Error
}

/** A live view of a promise, so that a test can assert that it is still pending. */
export function track(promise: PromiseLike<unknown>) {
  const outcome: Outcome = { state: 'pending' }
  promise.then(
    (value) => Object.assign(outcome, { state: 'resolved', value }),
    (error) => Object.assign(outcome, { state: 'rejected', error }),
  )
  return outcome
}
