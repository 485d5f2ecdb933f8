/**
 * For a button that goes away when it is pressed. Something else then lies under the pointer, and this keeps the
 * second half of a double click from pressing that.
 */
export function ignoreRestOfDoubleClick(): void {
  const listening = new AbortController()

  function ignoreIfRepeat(event: MouseEvent): void {
    if (event.detail > 1) {
      event.preventDefault()
      event.stopPropagation()
    } else listening.abort()
  }

  for (const type of ['mousedown', 'click'] as const) {
    addEventListener(type, ignoreIfRepeat, { capture: true, signal: listening.signal })
  }
}
