import { chromium } from 'playwright-core'
import which from 'which'

export async function launchChromium() {
  return chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? (await which('chromium')) })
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
