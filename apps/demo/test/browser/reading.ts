import { expect, inject } from 'vitest'

export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const status = (page, name) => page.getByRole('status', { name, exact: true })
export const banner = (page) => page.getByRole('alert', { name: 'Connection' })
export const cards = (page) => page.getByRole('region', { name: 'Dogs', exact: true }).getByRole('link')
export const selectedDog = (page) => page.getByRole('region', { name: 'Selected dog' })
export const failures = (page) => page.getByRole('list', { name: 'Failed edits' }).getByRole('listitem')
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
