import { expect, test } from 'vitest'
import {
  button,
  diary,
  eventually,
  failures,
  fillIn,
  openLoaded,
  pickFault,
  skipUntilOutbox,
  status,
} from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

test.each([
  ['Discard', []],
  ['Send again', ['Stayed']],
])('a double click on %s acts on one of two failed edits', async (choice, notes) => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, '404')
  for (const note of ['Sat', 'Stayed']) await fillIn(page, 'A note for the diary', note)
  await eventually(status(page, 'Outbox')).toBe('2 edits failed')
  await pickFault(page, 'Healthy')

  // The other edit's button takes this one's place between the clicks.
  await button(failures(page).last(), choice).dblclick({ delay: 100 })
  await eventually(status(page, 'Outbox')).toBe('1 edit failed')
  expect((await demo.read('/dogs/400')).notes).toEqual(notes)
  await button(failures(page), 'Discard').click()
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
})

test('a treat that is refused after its reply was lost comes with a warning, and counts once when sent again', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, 'Lose reply')
  await button(page, 'Give a treat').click()
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1 })
  await pickFault(page, '404')
  await eventually(failures(page)).toContain('It may have arrived')
  await page.waitForResponse((reply) => reply.url().endsWith('/pulse') && reply.status() === 404)

  await pickFault(page, 'Healthy')
  await eventually(status(page, 'Treats')).toBe('1 treat')
  await demo.write('/dogs/400/changes', { type: 'treat' })
  await button(failures(page), 'Send again').click()
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(status(page, 'Treats')).toBe('2 treats')
  expect((await demo.read('/dogs/400')).treats).toBe(2)
})

test('once a parked note whose reply was lost is discarded, the diary shows what the server has', async () => {
  const demo = await runDemo()
  await demo.context.clock.install()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, 'Lose reply')
  await fillIn(page, 'A note for the diary', 'Ate a sock')
  await expect.poll(demo.report).toMatchObject({ writesApplied: 1 })
  await pickFault(page, '500')
  await skipUntilOutbox(page, '1 edit failed')
  await expect
    .poll(() => page.clock.fastForward(1000).then(() => status(page, 'Dog').textContent()))
    .toContain('Gave up')

  await pickFault(page, 'Healthy')
  await button(failures(page), 'Discard').click()
  await eventually(diary(page)).toBe('Ate a sock')
})
