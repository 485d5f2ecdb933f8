import { expect, test } from 'vitest'
import {
  admitAndOpen,
  banner,
  button,
  eventually,
  openLoaded,
  pickFault,
  recordTexts,
  selectedDog,
  status,
  typeInto,
} from './reading'
import { expectTicking, handlerCalls, openClock, TRANSPORTS } from './reading-clock'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

test.each(['503', 'Reset socket', 'Hang', 'Captive portal', 'Down'])(
  'the fault “%s” raises the offline banner over the last good list, and the page recovers unaided',
  async (fault) => {
    const demo = await runDemo()
    const page = await openLoaded(demo)

    await pickFault(page, fault)
    await button(page, 'Refresh').click()
    await eventually(banner(page)).toMatch(/Offline.*Next heartbeat in \d s/)
    expect(await status(page, 'Results').textContent()).toBe('400 dogs')
    await typeInto(page.getByRole('searchbox'), 'waffles')
    await page.getByText('The dogs for “waffles” have not come yet').waitFor()

    await pickFault(page, 'Healthy')
    await eventually(status(page, 'Results')).toBe('9 dogs for “waffles”')
    expect(await banner(page).textContent()).toBe('')
  },
)

test('killing the server’s process and starting it again works as the panel does', async () => {
  const demo = await runDemo({ killable: true })
  const page = await demo.openTab()
  await eventually(status(page, 'List')).toContain('Loaded')

  await demo.killServer()
  await typeInto(page.getByRole('searchbox'), 'waffles')
  await eventually(banner(page)).toContain('Offline')
  await eventually(status(page, 'Server')).toContain('not running')

  await demo.restartServer()
  await eventually(status(page, 'Results')).toBe('9 dogs for “waffles”')
  await eventually(status(page, 'Server')).toContain('All is well')
})

test('a page that nobody touches goes offline with the server, and then shows the restarted one’s dogs', async () => {
  const demo = await runDemo({ killable: true })
  const page = await openLoaded(demo)
  await admitAndOpen(page, 'Blizzard')
  await eventually(status(page, 'Results')).toBe('401 dogs')
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')

  await demo.killServer()
  await eventually(banner(page)).toContain('Offline')
  await demo.restartServer()
  await eventually(status(page, 'Results')).toBe('400 dogs')
  await eventually(selectedDog(page)).toContain('no such dog')
  expect(await page.getByRole('main').getByText('Blizzard').count()).toBe(0)
  await pickFault(page, 'Hang')
  await selectedDog(page).getByRole('button').click()
  expect(await selectedDog(page).textContent()).toContain('no such dog')
  await page.getByRole('link', { name: 'Close' }).click()
  await button(page, 'Admit').waitFor()
  expect(await page.getByRole('main').getByText('Blizzard').count()).toBe(0)
})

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

    const statuses = await statusesOf(page)
    expect(statuses[0]).toBe('Connecting')
    expect(statuses.slice(statuses.indexOf('Retrying') - 1)).toEqual([
      'Online',
      'Retrying',
      'Offline',
      'Online',
    ])
    expect(await handlerCalls(page)).toEqual([
      expect.stringMatching(/^onStatus\(true, .*, false\)$/),
      expect.stringMatching(/^onStatus\(false, “.+”, false\)$/),
    ])
  },
)

test('a server that comes back slow ends the outage', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await eventually(banner(page)).toContain('Offline')
  await pickFault(page, 'Slow')
  await eventually(banner(page)).toBe('')
})
