import type { Browser, CDPSession } from 'playwright-core'

/** A step that takes longer is stopped. */
export const cutOffSeconds = 20

export class CutOffError extends Error {}

type Step = (...args: never[]) => unknown

/** A page in a process of its own, running a bundle whose default export is `Steps`. */
export interface Tab<Steps extends Record<keyof Steps, Step>> {
  /** Rejects with a `CutOffError` if the step is too slow, and with any error that the page throws. */
  call: <Name extends keyof Steps & string>(
    name: Name,
    ...args: Parameters<Steps[Name]>
  ) => Promise<Awaited<ReturnType<Steps[Name]>>>
  /** The bytes in use on the JavaScript heap, after collecting garbage. */
  heap: () => Promise<number>
  devtools: CDPSession
}

// Playwright answers these requests itself. Isolation makes `performance.now()` exact to 5 µs, not 100.
const origin = 'http://localhost'
const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
}

export const scriptUrl = `${origin}/bench.js`

export async function withTab<Steps extends Record<keyof Steps, Step>, Result>(
  browser: Browser,
  code: string,
  use: (tab: Tab<Steps>) => Promise<Result>,
): Promise<Result> {
  const context = await browser.newContext()
  try {
    await context.route('**', (route) =>
      route.request().url() === scriptUrl
        ? route.fulfill({ contentType: 'text/javascript', body: code })
        : route.fulfill({ contentType: 'text/html', headers: isolation, body: '<!doctype html><body>' }),
    )
    const page = await context.newPage()
    await page.goto(origin)
    await page.evaluate(`import('${scriptUrl}').then((module) => { globalThis.steps = module.default })`)
    const devtools = await context.newCDPSession(page)
    const crashed = new Promise<never>((_, reject) => page.on('pageerror', reject))
    crashed.catch(() => {})

    return await use({
      devtools,
      call: (name, ...args) =>
        cutOff(Promise.race([crashed, page.evaluate<never>(`steps.${name}(...${JSON.stringify(args)})`)])),
      heap: async () => {
        await devtools.send('HeapProfiler.collectGarbage')
        return (await devtools.send('Runtime.getHeapUsage')).usedSize
      },
    })
  } finally {
    await context.close()
  }
}

/** The timer runs here, because a busy page cannot run its own. */
function cutOff<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new CutOffError()), cutOffSeconds * 1000)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
