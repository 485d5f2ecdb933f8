import { expect, test } from 'vitest'
import { button, eventually, fillIn, openLoaded, pickFault, recordTexts, status } from './reading'
import { expectTicking, handlerCalls, openClock, shownSecond } from './reading-clock'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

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
    'onStatus(false, “Out for a walk (503)”, true)',
    'onStatus(false, “Out for a walk (503)”, false)',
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

test('a schedule is accepted as the page prints it', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await fillIn(page, 'retryIntervals', '[1000, 3000]')
  await eventually(status(page, 'Schedule')).toContain('[1000, 3000],')
})

test('the handler hears that an outage is over, though the schedule was changed during it', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await fillIn(page, 'retryIntervals', '50')
  await pickFault(page, 'Down')
  await eventually(status(page, 'Connection')).toContain('Offline')

  await fillIn(page, 'retryIntervals', '600000, 600000')
  await eventually(status(page, 'Connection')).toContain('Retrying')
  await pickFault(page, 'Healthy')
  await button(page, 'Retry now').click()
  await expectTicking(page)
  expect(await handlerCalls(page)).toEqual([
    'onStatus(true, undefined, false)',
    'onStatus(false, “No reply came from the server”, false)',
  ])
})

test('switching transport never turns the clock back, and a time that is overdue says so', async () => {
  const demo = await runDemo()
  const timesOf = await recordTexts(demo.context, '[role=timer]', 'datetime')
  const page = await openClock(demo)
  await page.getByRole('radio', { name: 'Server-sent events' }).check()
  await expectTicking(page)

  await pickFault(page, 'Hang')
  await page.getByRole('radio', { name: 'Long poll' }).check()
  await page.getByText(/Last heard \d+ s ago/).waitFor()
  const times = (await timesOf(page)).filter(Boolean)
  expect(times.length).toBeGreaterThan(1)
  expect(times).toEqual(times.toSorted())
})

test('after a 404 the clock says only that it gave up, and the button starts it again', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await pickFault(page, '404')
  await eventually(status(page, 'Connection')).toBe('Gave up Somebody buried this page (404)')
  expect(await status(page, 'Server').textContent()).toContain('the clock gives up')

  await pickFault(page, 'Healthy')
  await button(page, 'Retry now').click()
  await eventually(status(page, 'Connection')).toBe('Online')
})

test('the handler log has room beside the open devtools', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await page.getByRole('radio', { name: 'All devtools' }).check()
  const log = await page.getByRole('log').boundingBox()
  const inspector = await page.getByRole('region', { name: 'Inspector' }).boundingBox()
  expect(log.height).toBeGreaterThan(100)
  expect(log.y + log.height).toBeLessThan(inspector.y)
})

test('the clock’s code is fetched only when its page is opened', async () => {
  const demo = await runDemo()
  const scripts = []
  demo.context.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()))
  const page = await openLoaded(demo)
  expect(scripts.join()).not.toContain('clock-page')
  await page.getByRole('link', { name: 'Clock' }).click()
  await eventually(status(page, 'Connection')).toBe('Online')
  expect(scripts.join()).toContain('clock-page')
})

test('the last time stays when a schedule is applied during an outage', async () => {
  const demo = await runDemo()
  const page = await openClock(demo)
  await pickFault(page, 'Down')
  await eventually(status(page, 'Connection')).toContain('Offline')
  const lastSeen = await shownSecond(page)
  await fillIn(page, 'retryIntervals', '600000, 600000')
  await eventually(status(page, 'Connection')).toContain('Retrying')
  expect(await shownSecond(page)).toBe(lastSeen)
})

test.each([{ retryIntervals: [1] }, { retryIntervals: 'soon' }, { retryIntervals: [50], maxRetries: -1 }])(
  'a saved schedule of %j gives way to the default, and the form replaces it',
  async (state) => {
    const demo = await runDemo()
    const saved = JSON.stringify({ state: { maxRetries: null, ...state }, version: 0 })
    const other = await demo.openTab()
    await other.evaluate((text) => localStorage.setItem('clock-schedule', text), saved)
    const page = await openClock(demo)
    const alert = page.getByRole('form').getByRole('alert')
    await eventually(alert).toContain('The saved schedule was not valid')
    await fillIn(page, 'retryIntervals', '50')
    await eventually(status(page, 'Schedule')).toContain('[50], never')
    expect(await alert.textContent()).toBe('')
  },
)
