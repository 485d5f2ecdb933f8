import { chromium } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import which from 'which'

// The flag replaces Playwright's own list. These use the network, or build an address bar for each new profile.
const UNWANTED_FEATURES = [
  'AimEnabled',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'PreloadTopChromeWebUI',
  'InitialWebUI',
]

export async function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH ?? (await which('chromium')),
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
    args: ['--disable-gpu', `--disable-features=${UNWANTED_FEATURES}`],
  })
}

/** Playwright keeps its own pages visible, and a visible page does not freeze. So a tab is driven over bare CDP. */
async function attach(cdp, targetId, complaints) {
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId })
  const waiting = new Map()
  cdp.on('Target.receivedMessageFromTarget', (event) => {
    if (event.sessionId !== sessionId) return
    const { id, method, params, ...reply } = JSON.parse(event.message)
    waiting.get(id)?.(reply)
    if (method === 'Runtime.exceptionThrown') complaints.push(params.exceptionDetails.exception?.description)
    if (method === 'Runtime.consoleAPICalled')
      complaints.push(params.args.map((part) => part.value ?? part.description).join(' '))
  })
  return async (method, params = {}) => {
    const id = waiting.size + 1
    const answer = new Promise((resolve) => waiting.set(id, resolve))
    await cdp.send('Target.sendMessageToTarget', {
      sessionId,
      message: JSON.stringify({ id, method, params }),
    })
    const { result, error } = await answer
    if (error) throw new Error(`${method}: ${error.message}`)
    return result
  }
}

/** A new profile, in which to open tabs on `url`. The test fails if any of them throws or prints anything. */
export async function openProfile(browser, url) {
  const cdp = await browser.newBrowserCDPSession()
  const { browserContextId } = await cdp.send('Target.createBrowserContext')
  const complaints = []
  onTestFinished(async () => {
    await cdp.send('Target.disposeBrowserContext', { browserContextId })
    expect(complaints).toEqual([])
  })

  return async function openTab() {
    const { targetId } = await cdp.send('Target.createTarget', { url: 'about:blank', browserContextId })
    const send = await attach(cdp, targetId, complaints)
    const tab = {
      /** Runs `script` in the page, and gives its result. */
      async run(script, ...args) {
        const expression = `(${script})(...${JSON.stringify(args)})`
        const { result, exceptionDetails } = await send('Runtime.evaluate', {
          expression,
          awaitPromise: true,
          returnByValue: true,
        })
        if (exceptionDetails) throw new Error(exceptionDetails.exception?.description)
        return result.value
      },
      /** To wait until `script` gives something: `await tab.poll(() => app.told).toEqual([])`. */
      poll: (script) => expect.poll(() => tab.run(script)),
      async load() {
        await send('Page.navigate', { url })
        await tab.poll(() => !!window.app).toBe(true)
      },
      freeze: () => send('Page.setWebLifecycleState', { state: 'frozen' }),
      thaw: () => send('Page.setWebLifecycleState', { state: 'active' }),
      wipeIndexedDb: () => send('Storage.clearDataForOrigin', { origin: url, storageTypes: 'indexeddb' }),
      limitStorage: (quotaSize) => send('Storage.overrideQuotaForOrigin', { origin: url, quotaSize }),
      close: () => cdp.send('Target.closeTarget', { targetId }),
    }
    await send('Runtime.enable')
    await tab.load()
    return tab
  }
}
