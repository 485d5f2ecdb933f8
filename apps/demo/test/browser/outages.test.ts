import { expect, test } from 'vitest'
import { banner, eventually, pickFault, status } from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

test.each(['503', 'Reset socket', 'Hang', 'Captive portal', 'Down'])(
  'the fault “%s” raises the offline banner over the last good list, and the page recovers unaided',
  async (fault) => {
    const demo = await runDemo()
    const page = await demo.openTab()
    await eventually(status(page, 'List')).toContain('Loaded')

    await pickFault(page, fault)
    await page.getByRole('searchbox').fill('waffles')
    await eventually(banner(page)).toMatch(/Offline.*Next heartbeat in \d s/)
    expect(await status(page, 'Results').textContent()).toBe('400 dogs')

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
  await page.getByRole('searchbox').fill('waffles')
  await eventually(banner(page)).toContain('Offline')
  await eventually(status(page, 'Server')).toContain('not running')

  await demo.restartServer()
  await eventually(status(page, 'Results')).toBe('9 dogs for “waffles”')
  await eventually(status(page, 'Server')).toContain('All is well')
})
