import { expect, test } from 'vitest'
import {
  admitAndOpen,
  banner,
  button,
  cards,
  diary,
  dogName,
  eventually,
  failures,
  fillIn,
  openLoaded,
  pickFault,
  pickPhoto,
  recordTexts,
  selectedDog,
  status,
} from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

const photoWidths = (within) =>
  within.locator('img').evaluateAll((all) => all.map((image) => image.naturalWidth))

test('a dog admitted while Down is renamed, and gets a note and a photo, through a reload and in a second tab', async () => {
  const demo = await runDemo()
  const countsOf = await recordTexts(demo.context, '[role=status][aria-label=Results]')
  const first = await openLoaded(demo)
  await pickFault(first, 'Down')
  await admitAndOpen(first, 'Blizzard')
  await fillIn(first, 'New name', 'Flurry')
  await fillIn(first, 'A note for the diary', 'Likes snow')
  await pickPhoto(first, 'flurry.png', 'image/png')
  await expect.poll(() => photoWidths(selectedDog(first))).toEqual([30])

  const second = await demo.openTab(new URL(first.url()).hash)
  await eventually(status(second, 'Outbox')).toBe('4 edits waiting')
  await first.reload()
  async function expectFlurry(tab) {
    await eventually(dogName(tab)).toBe('Flurry')
    await eventually(diary(tab)).toBe('Likes snow')
    await eventually(cards(tab).first()).toBe('FlurryCorgi')
    await expect.poll(() => photoWidths(cards(tab))).toEqual([30])
  }
  for (const tab of [first, second]) await expectFlurry(tab)

  await pickFault(second, 'Healthy')
  await expect.poll(demo.report).toMatchObject({ writesApplied: 4 })
  const [{ id }] = (await demo.read('/dogs')).dogs
  const saved = await demo.read(`/dogs/${id}`)
  expect(saved).toMatchObject({ name: 'Flurry', notes: ['Likes snow'], photo: expect.any(String) })
  for (const tab of [first, second]) {
    await eventually(status(tab, 'Outbox')).toBe('No edits waiting')
    await eventually(selectedDog(tab)).toContain(saved.story)
    await expectFlurry(tab)
    expect(new URL(tab.url()).hash).toBe(`#/dogs/${id}`)
  }
  expect(await countsOf(first)).toEqual(['401 dogs'])
})

test('what is being typed about a new dog stays, with the focus, when the dog gets its number', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await admitAndOpen(page, 'Blizzard')
  await page.getByLabel('A note for the diary').pressSequentially('Likes ')
  await demo.setFault({ kind: 'none' })
  await expect.poll(() => page.url()).toMatch(/dogs\/\d+$/)
  await page.keyboard.type('snow\n')
  await eventually(diary(page)).toBe('Likes snow')
})

test('after a restart of the server, an edit of a dog that it has forgotten fails, and lands on no other', async () => {
  const demo = await runDemo({ killable: true })
  const page = await openLoaded(demo)
  await admitAndOpen(page, 'Blizzard')
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')

  await demo.killServer()
  await eventually(banner(page)).toContain('Offline')
  await page.getByRole('link', { name: 'Close' }).click()
  await fillIn(page, 'Name', 'Thunder')
  await cards(page).filter({ hasText: 'Blizzard' }).click()
  await fillIn(page, 'New name', 'Flurry')

  await demo.restartServer()
  await eventually(status(page, 'Outbox')).toBe('1 edit failed')
  expect(await failures(page).textContent()).toMatch(
    /Renaming Blizzard to Flurry Refused: No dog has the number \d+ \(404\)Send/,
  )
  expect((await demo.read('/dogs')).dogs[0].name).toBe('Thunder')
})

test('the edits of a dog whose admission is refused wait with it, and follow it when it is sent again', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await pickFault(page, 'Down')
  await admitAndOpen(page, 'Blizzard')
  await fillIn(page, 'A note for the diary', 'Likes snow')
  await pickFault(page, '404')
  await eventually(status(page, 'Outbox')).toBe('2 edits failed')

  await pickFault(page, 'Healthy')
  await button(failures(page).first(), 'Send again').click()
  await expect.poll(demo.report).toMatchObject({ writesApplied: 2 })
  await eventually(status(page, 'Outbox')).toBe('No edits waiting')
  await eventually(diary(page)).toBe('Likes snow')
})

test('a file that is no picture is turned down by name, and nothing is queued', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickPhoto(page, 'vet.pdf', 'application/pdf', 'A bill')
  await eventually(selectedDog(page)).toContain('“vet.pdf” must be a JPEG, PNG, WebP or GIF.')
  await pickPhoto(page, 'vet.png', 'image/png', 'A bill')
  await eventually(selectedDog(page)).toContain('“vet.png” is not a picture that can be shown.')
  expect(demo.requestsTo('/dogs/400/photo')).toEqual([])
})
