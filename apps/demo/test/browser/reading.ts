import { expect, inject } from 'vitest'

export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const status = (page, name) => page.getByRole('status', { name, exact: true })
export const banner = (page) => page.getByRole('alert', { name: 'Connection' })
export const cards = (page) => page.getByRole('region', { name: 'Dogs', exact: true }).getByRole('link')
export const selectedDog = (page) => page.getByRole('region', { name: 'Selected dog' })
export const failures = (page) => page.getByRole('list', { name: 'Failed edits' }).getByRole('listitem')
export const dogName = (page) => selectedDog(page).getByRole('heading', { level: 2 })
export const diary = (page) => page.getByRole('list', { name: 'Diary' })

/** What each bar of the timeline tells a screen reader. */
export const timelineRuns = (page) =>
  page
    .getByRole('region', { name: 'Query devtools' })
    .getByRole('img')
    .evaluateAll((bars) => bars.map((bar) => bar.ariaLabel))

export const eventually = (locator) => expect.poll(() => locator.textContent())

/** Picks a fault on the panel, and waits until the server has it. */
export async function pickFault(page, name) {
  const radio = page.getByRole('radio', { name, exact: true })
  await expect.poll(() => radio.isChecked()).toBe(false)
  const accepted = page.waitForResponse((reply) => reply.request().method() === 'PUT')
  await radio.click()
  await accepted
}

/** Opens a tab, and waits until it has nothing left to fetch. */
export async function openLoaded(demo, hash = '') {
  const page = await demo.openTab(hash)
  await eventually(status(page, 'List')).toContain('Loaded')
  if (hash) await page.getByRole('region', { name: 'Playmates' }).getByRole('link').first().waitFor()
  if (hash) await eventually(status(page, 'Dog')).toContain('Loaded')
  await expect.poll(() => page.locator('.dog-card:not(:has(.toy))').count()).toBe(0)
  return page
}

/** Moves an installed clock on, a second at a time, until the outbox's status reads so. */
export const skipUntilOutbox = (page, text) =>
  expect.poll(() => page.clock.fastForward(1000).then(() => status(page, 'Outbox').textContent())).toBe(text)

/** Admits a dog and opens its page, whether or not the server has heard of it. */
export async function admitAndOpen(page, name) {
  await fillIn(page, 'Name', name)
  await cards(page).filter({ hasText: name }).click()
  await eventually(dogName(page)).toBe(name)
}

/** Picks a file as the dog's photo. Without `text`, it is a picture 30 px wide. */
export function pickPhoto(page, name, type, text?) {
  return page.locator('input[type=file]').evaluate(
    async (input, [name, type, text]) => {
      const canvas = new OffscreenCanvas(30, 20)
      canvas.getContext('2d').fillRect(0, 0, 30, 20)
      const transfer = new DataTransfer()
      transfer.items.add(new File([text ?? (await canvas.convertToBlob())], name, { type }))
      input.files = transfer.files
      input.dispatchEvent(new Event('change', { bubbles: true }))
    },
    [name, type, text],
  )
}

/** Replaces an input's text. In Firefox, Playwright's `fill` sets it in a way that React does not notice. */
export async function typeInto(input, text) {
  if (!inject('isFirefox')) return input.fill(text)
  // A tab in the background takes letters, but not the shortcut.
  await input.page().bringToFront()
  await input.press('ControlOrMeta+a')
  await input.pressSequentially(text)
  expect(await input.inputValue()).toBe(text)
}

export async function fillIn(page, label, text) {
  await typeInto(page.getByLabel(label, { exact: true }), text)
  await page.keyboard.press('Enter')
}

/**
 * Notes every text that an element shows, or every value of an attribute, from the first render of each page on,
 * so that a test can check a passing state without racing it. Returns the function that reads one tab's notes.
 */
export async function recordTexts(context, selector, attribute?) {
  await context.addInitScript(
    ([selector, attribute]) => {
      const texts = []
      window.recorded = { ...window.recorded, [selector]: texts }
      new MutationObserver(() => {
        const element = document.querySelector(selector)
        const text = attribute ? element?.getAttribute(attribute) : element?.textContent
        if (text !== texts.at(-1)) texts.push(text)
      }).observe(document, { subtree: true, childList: true, characterData: true })
    },
    [selector, attribute],
  )
  return (page) => page.evaluate((selector) => window.recorded[selector], selector)
}
