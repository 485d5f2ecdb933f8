import { expect } from 'vitest'
import { eventually, status } from './reading'

export const TRANSPORTS = [
  { transport: 'Long poll', path: '/clock/next' },
  { transport: 'Server-sent events', path: '/clock/events' },
]

export const shownSecond = async (page) =>
  Date.parse(await page.getByRole('timer').getAttribute('datetime')) / 1000
export const handlerCalls = (page) => page.getByRole('log').locator('code').allTextContents()

export async function expectTicking(page) {
  const now = Date.now() / 1000
  await expect.poll(() => shownSecond(page)).toBeGreaterThan(now + 1)
}

export async function openClock(demo, transport = 'Long poll') {
  const page = await demo.openTab('#/clock')
  await page.getByRole('radio', { name: transport }).check()
  // The last transport's tick stays on the face, so only the holder's line shows that this one has answered.
  await eventually(status(page, 'Holder')).toContain('holds the request')
  return page
}
