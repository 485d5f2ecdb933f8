import { chromium } from 'playwright-core'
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

export async function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH ?? (await which('chromium')),
    args: ['--disable-gpu', `--disable-features=${[...ADDRESS_BAR, ...BACKGROUND_TRAFFIC]}`],
  })
}

/** Collects console errors, warnings and uncaught errors, less the browser's own line for a failed request. */
export function collectComplaints(context) {
  const complaints = []
  context.on('weberror', (error) => complaints.push(error.error().stack))
  context.on('console', (message) => {
    const isComplaint = ['error', 'warning'].includes(message.type())
    if (isComplaint && !message.text().startsWith('Failed to load resource:')) complaints.push(message.text())
  })
  return complaints
}
