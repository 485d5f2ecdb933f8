/** Gives this process a page. React reads it when imported, so this comes first. */
exports.installDom = async function installDom() {
  const { Window } = await import('happy-dom')
  globalThis.window = new Window()
  globalThis.document = window.document
  globalThis.navigator ??= window.navigator
}

/** Waits until `isDone()`. */
exports.until = async function until(isDone) {
  const deadline = Date.now() + 60_000
  while (!isDone()) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${isDone}`)
    await new Promise((resolve) => setTimeout(resolve, 5))
  }
}
