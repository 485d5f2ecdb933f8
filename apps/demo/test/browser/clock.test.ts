import { expect, test } from 'vitest'
import { button, eventually, fillIn, pickFault, recordTexts, status } from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

const TRANSPORTS = [
  { transport: 'Long poll', path: '/clock/next' },
  { transport: 'Server-sent events', path: '/clock/events' },
]

const shownSecond = async (page) => Date.parse(await page.getByRole('timer').getAttribute('datetime')) / 1000
const handlerCalls = (page) => page.getByRole('log').locator('code').allTextContents()

async function expectTicking(page) {
  const now = Date.now() / 1000
  await expect.poll(() => shownSecond(page)).toBeGreaterThan(now + 1)
}

async function openClock(demo, transport = 'Long poll') {
  const page = await demo.openTab('#/clock')
  await page.getByRole('radio', { name: transport }).check()
  await expectTicking(page)
  return page
}

test.each(TRANSPORTS)(
  'the clock survives its server being killed and restarted: $transport',
  async ({ transport }) => {
    const demo = await runDemo({ killable: true })
    const statusesOf = await recordTexts(demo.context, '[role=status][aria-label=Connection] strong')
    const page = await openClock(demo, transport)

    await demo.killServer()
    await eventually(status(page, 'Connection')).toMatch(/Offline Next heartbeat in \d s/)
    await demo.restartServer()
    await expectTicking(page)

    expect(await statusesOf(page)).toEqual(['Online', 'Retrying', 'Offline', 'Online'])
    expect(await handlerCalls(page)).toEqual([
      expect.stringMatching(/^onStatus\(true, .*, false\)$/),
      expect.stringMatching(/^onStatus\(false, “.+”, false\)$/),
    ])
  },
)

test('the stream resumes from its last event id', async () => {
  const demo = await runDemo({ killable: true })
  const page = await openClock(demo, 'Server-sent events')
  await demo.killServer()
  await eventually(status(page, 'Connection')).toContain('Offline')
  const lastSeen = await shownSecond(page)

  await demo.restartServer()
  await page.getByText(`The stream resumed after event ${lastSeen}.`).waitFor()
  expect(demo.requestsTo('/clock/events').at(-1).headers()['last-event-id']).toBe(String(lastSeen))
})

test.each(TRANSPORTS)(
  'of three tabs one holds the request, and when it closes the other two keep ticking: $transport',
  async ({ transport, path }) => {
    const demo = await runDemo()
    const holder = await openClock(demo, transport)
    const others = [await openClock(demo, transport), await openClock(demo, transport)]
    const requestingTabs = () => [...new Set(demo.requestsTo(path).map((request) => request.frame().page()))]
    const holdersAmong = (tabs) =>
      Promise.all(tabs.map(async (tab) => (await status(tab, 'Holder').textContent()).startsWith('This tab')))

    expect(await holdersAmong([holder, ...others])).toEqual([true, false, false])
    expect(requestingTabs()).toHaveLength(1)

    await holder.close()
    await Promise.all(others.map(expectTicking))
    expect((await holdersAmong(others)).sort()).toEqual([false, true])
    expect(requestingTabs()).toHaveLength(2)
  },
)

test('a tab that does not hold the request hears of the outage from the one that does', async () => {
  const demo = await runDemo()
  await openClock(demo)
  const follower = await openClock(demo)
  await pickFault(follower, '503')
  await eventually(status(follower, 'Connection')).toContain('Waiting The tab that holds the request')
  await pickFault(follower, 'Healthy')
  await eventually(status(follower, 'Connection')).toBe('Online')
})

test('an edited schedule stops at its maxRetries, says so once, and restarts by the button', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await page.getByLabel('retryIntervals').fill('50, 100')
  await fillIn(page, 'maxRetries', '3')
  await expectTicking(page)

  await pickFault(page, '503')
  await eventually(status(page, 'Connection')).toContain('Stopped')
  const replies = await Promise.all(demo.requestsTo('/clock/next').map((request) => request.response()))
  expect(replies.filter((reply) => reply?.status() === 503)).toHaveLength(4)
  expect(await handlerCalls(page)).toEqual([
    'onStatus(false, “503 Out for a walk”, true)',
    'onStatus(false, “503 Out for a walk”, false)',
  ])

  await pickFault(page, 'Healthy')
  await button(page, 'Retry now').click()
  await expectTicking(page)
})

test('a schedule in seconds is refused by name, and the clock ticks on', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await fillIn(page, 'retryIntervals', '1, 3, 3')
  await eventually(page.getByRole('form').getByRole('alert')).toContain('retryIntervals')
  expect(await status(page, 'Schedule').textContent()).toContain('[1000, 3000, 3000]')
  await expectTicking(page)
})
