import { expect } from 'vitest'

export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const status = (page, name) => page.getByRole('status', { name, exact: true })
export const banner = (page) => page.getByRole('alert', { name: 'Connection' })
export const cards = (page) => page.getByRole('region', { name: 'Dogs', exact: true }).getByRole('link')
export const selectedDog = (page) => page.getByRole('region', { name: 'Selected dog' })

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

export async function fillIn(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text)
  await page.keyboard.press('Enter')
}

/**
 * Notes every text that an element shows from the first render of each page on, so that a test can check
 * a passing state without racing it. Returns the function that reads one tab's notes.
 */
export async function recordTexts(context, selector) {
  await context.addInitScript((selector) => {
    const texts = []
    window.recorded = { ...window.recorded, [selector]: texts }
    new MutationObserver(() => {
      const text = document.querySelector(selector)?.textContent
      if (text !== texts.at(-1)) texts.push(text)
    }).observe(document, { subtree: true, childList: true, characterData: true })
  }, selector)
  return (page) => page.evaluate((selector) => window.recorded[selector], selector)
}
