import { expect, test } from 'vitest'
import {
  button,
  cards,
  eventually,
  openLoaded,
  pickFault,
  recordTexts,
  selectedDog,
  status,
  timelineRuns,
} from './reading'
import { setUpDemo } from './running-demo'

const runDemo = setUpDemo()

/** Stops the page's timers, so that a backoff lasts until the test moves time on. */
async function openWithStoppedClock(demo) {
  // Before the page opens: pausing moves the clock on, which would time out any request in flight.
  await demo.context.clock.pauseAt(Date.now() + 120_000)
  const page = await demo.openTab()
  const stepping = (read) => expect.poll(() => page.clock.runFor(20).then(read))
  const stepUntil = (name, text) =>
    stepping(() => status(page, name).allTextContents().then(String)).toContain(text)
  await stepUntil('List', 'Loaded')
  // The toys are asked for a moment later, and must not use up a fault.
  await stepping(() => page.locator('.dog-card:not(:has(.toy))').count()).toBe(0)
  return { page, stepUntil }
}

test('a load recovers from three failures, and the status and the timeline show it with no click', async () => {
  const demo = await runDemo()
  const statusesOf = await recordTexts(demo.context, '[role=status][aria-label=List]')
  await demo.setFault({ kind: 'error', reach: { type: 'next', count: 3 } })
  const page = await demo.openTab()

  await eventually(status(page, 'Results')).toBe('400 dogs')
  const replies = await Promise.all(demo.requestsTo('/dogs').map((request) => request.response()))
  expect(replies.slice(0, 4).map((reply) => reply.status())).toEqual([500, 500, 500, 200])
  expect(await statusesOf(page)).toContainEqual(
    expect.stringMatching(/Retry 3 of 5 .* The server tripped over its lead \(500\)/),
  )
  await expect
    .poll(async () => (await timelineRuns(page))[0])
    .toMatch(
      /^dogs \[""\]: (held .*?, )?(failed \(HttpError.*?\), (waited \d s, )?){3}replied in .*, succeeded$/,
    )
  expect((await timelineRuns(page))[0].match(/waited \d s/g)).toEqual(['waited 1 s', 'waited 2 s'])
})

test('a refresh gives up after six calls, keeps the last good list, and recovers by the button', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  await page.getByRole('searchbox').fill('waffles')
  await eventually(status(page, 'Results')).toBe('9 dogs for “waffles”')
  const callsBefore = demo.requestsTo('/dogs').length

  await expect.poll(() => page.locator('.dog-card:not(:has(.toy))').count()).toBe(0)
  await demo.setFault({ kind: 'error', reach: { type: 'next', count: 6 } })
  await button(page, 'Refresh').click()
  await eventually(status(page, 'List')).toBe('List: Gave up The server tripped over its lead (500)')
  expect(demo.requestsTo('/dogs').length - callsBefore).toBe(6)
  expect(await cards(page).count()).toBe(9)

  await button(page, 'Try again').click()
  await eventually(status(page, 'List')).toContain('List: Loaded')
})

test('a search typed during a backoff shows only the last term’s results', async () => {
  const demo = await runDemo()
  const resultsOf = await recordTexts(demo.context, '[role=status][aria-label=Results]')
  const { page, stepUntil } = await openWithStoppedClock(demo)
  const callsForPug = () =>
    demo.requestsTo('/dogs').filter((request) => request.url().includes('=pug')).length

  await demo.setFault({ kind: 'error', reach: { type: 'next', count: 2 } })
  await page.getByRole('searchbox').fill('pug')
  await stepUntil('List', 'Retry 2 of 5 in 1 s')
  await page.getByRole('searchbox').fill('waffles')
  await stepUntil('Results', 'waffles')
  await page.clock.runFor(20_000)

  expect(callsForPug()).toBe(2)
  expect(await timelineRuns(page)).toContainEqual(
    expect.stringMatching(/^dogs \["pug"\]: failed .* of 1 s, dropped$/),
  )
  expect(await resultsOf(page)).toEqual(['', '400 dogs', '', '400 dogs', '9 dogs for “waffles”'])
  expect(await cards(page).locator('strong').allTextContents()).toEqual(Array(9).fill('Waffles'))
})

test('the retry-now button skips the wait that a 429 asks for', async () => {
  const demo = await runDemo()
  const { page, stepUntil } = await openWithStoppedClock(demo)
  await demo.setFault({ kind: 'rate-limit', reach: { type: 'next', count: 1 } })
  await button(page, 'Refresh').click()
  await stepUntil('List', 'Retry 1 of 5 in 4 s')
  await button(page, 'Retry now').click()
  await eventually(status(page, 'List')).toContain('List: Loaded')
})

test('a 404 is final after one call, and a missing dog has no playmates', async () => {
  const demo = await runDemo()
  const page = await demo.openTab('#/dogs/9999')
  await eventually(status(page, 'Dog')).toBe('Dog: Gave up No dog has the number 9999 (404)')
  expect(await selectedDog(page).textContent()).not.toContain('Plays with')
  expect(demo.requestsTo('/dogs/9999')).toHaveLength(1)
})

test('a 404 that is not about the dog leaves it on the page', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo, '#/dogs/400')
  await pickFault(page, '404')
  await button(selectedDog(page), 'Refresh').click()
  await eventually(status(page, 'Dog')).toBe('Dog: Gave up Somebody buried this page (404)')
  expect(await selectedDog(page).getByRole('heading', { level: 2 }).allTextContents()).toEqual(['Banjo'])
})

test('a search that fails shows none of the last term’s dogs', async () => {
  const demo = await runDemo()
  const page = await openLoaded(demo)
  await pickFault(page, '404')
  await page.getByRole('searchbox').fill('waffles')
  await page.getByText('The dogs for “waffles” could not be fetched').waitFor()
  expect(await cards(page).count()).toBe(0)
  expect(await status(page, 'Results').textContent()).toBe('')
})

test('the panel shows the server’s fault and its reach after a reload', async () => {
  const demo = await runDemo()
  const page = await demo.openTab()
  await pickFault(page, '50%')
  await page.reload()
  await expect.poll(() => page.getByRole('radio', { name: '50%' }).isChecked()).toBe(true)
  await pickFault(page, 'Lose reply')
  await eventually(status(page, 'Server')).toContain('Lose reply for 50% of writes')
})
