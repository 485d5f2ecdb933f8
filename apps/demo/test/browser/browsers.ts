import { chromium, firefox } from 'playwright-core'
import { inject } from 'vitest'
import which from 'which'

// Chromium builds its address bar as a web page for each new profile, which costs more than the demo does.
const ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'PreloadTopChromeWebUI', 'InitialWebUI']
// The flag replaces Playwright's own list, so the features that use the network are named again.
const BACKGROUND_TRAFFIC = [
  'AimEnabled',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
]

async function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH ?? (await which('chromium')),
    args: ['--disable-gpu', `--disable-features=${[...ADDRESS_BAR, ...BACKGROUND_TRAFFIC]}`],
  })
}

/**
 * An ordinary Firefox, over WebDriver BiDi. From 1.65 on, Playwright sends every context a command that Firefox ESR 153
 * lacks (`emulation.setMediaFeaturesOverride`), which is why this package holds it at 1.64.
 */
async function launchFirefox() {
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX_PATH ?? (await which('firefox')),
    // The tests use addresses alone, and with no names Firefox makes no background requests.
    firefoxUserPrefs: { 'network.dns.disabled': true, 'network.captive-portal-service.enabled': false },
  })
}

export function launchBrowser() {
  return inject('isFirefox') ? launchFirefox() : launchChromium()
}

/** Chromium's own line for a request that failed, and Firefox's. */
const FAILED_REQUEST =
  /^Failed to load resource:|^Cross-Origin Request Blocked:.*CORS request did not succeed/

/** Collects console errors, warnings and uncaught errors, less the browser's own line for a failed request. */
export function collectComplaints(context) {
  const complaints = []
  const note = (text) => FAILED_REQUEST.test(text) || complaints.push(text)
  context.on('weberror', (error) => note(error.error().stack))
  context.on('console', (message) => ['error', 'warning'].includes(message.type()) && note(message.text()))
  return complaints
}
