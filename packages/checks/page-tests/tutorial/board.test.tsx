// Runs the code of docs/tutorial.md, whose files the docs check puts beside this one.
import './browser'
import { setTimeout as sleep } from 'node:timers/promises'
import { fireEvent, screen, within } from '@testing-library/dom'
import { disposeQueries } from 'dogged-query'
import { IDBFactory } from 'fake-indexeddb'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { BoardServer } from './server'

const UNAVAILABLE = 503

let server: BoardServer
let closePage: (() => Promise<void>) | undefined
/** The titles in each state of the page since it was opened. */
let frames: string[][]

const titles = (): string[] => [...document.querySelectorAll('h2')].map((title) => title.textContent ?? '')
const serverTitles = (): string[] => server.cards.map(({ title }) => title)
const writes = (): string[] => server.log.filter((line) => !line.includes(' GET '))
const until = <Value,>(read: () => Value) => expect.poll(read, { timeout: 30_000, interval: 20 })
const untilSaved = () => until(() => screen.getByRole('status').textContent).toBe('Online, 0 unsaved')
const click = (name: string) => fireEvent.click(screen.getByText(name))

/** Opens the app as a new page load does, with new modules and the same storage. */
async function openPage() {
  await closePage?.()
  vi.resetModules()
  document.body.innerHTML = '<div id="root"></div>'
  frames = []
  const observer = new MutationObserver(() => frames.push(titles()))
  observer.observe(document.body, { subtree: true, childList: true, characterData: true })
  const { root } = await import('./main')
  const { useApp, saving } = await import('./store')
  closePage = async () => {
    closePage = undefined
    observer.disconnect()
    root.unmount()
    saving.stop()
    disposeQueries(useApp)
    await sleep(100)
  }
  await until(() => frames.length).toBeGreaterThan(0)
  return useApp
}

/** Fills in a form and submits it, and waits for React to clear it, as it does once the action has ended. */
async function submit(label: string, value: string): Promise<void> {
  const input = screen.getByLabelText<HTMLInputElement>(label)
  fireEvent.change(input, { target: { value } })
  fireEvent.submit(input.form as HTMLFormElement)
  await until(() => input.isConnected && input.value).toBeFalsy()
}

async function signIn(user: string): Promise<void> {
  await until(() => screen.queryByLabelText('Name')).toBeTruthy()
  await submit('Name', user)
}

async function openBoard() {
  const store = await openPage()
  const { cards } = await import('./cards')
  const { pushes } = await import('./pushes')
  await signIn('ann')
  await until(() => pushes(store.getState()).value).toBe('hello')
  await until(() => cards(store.getState()).status).toBe('success')
  await until(titles).toEqual(['Walk', 'Feed'])
  return store
}

function goDown(): void {
  server.beforeRequest = () => UNAVAILABLE
  for (const listener of server.listeners) listener.end()
  server.listeners.clear()
}

function comeBack(): void {
  server.beforeRequest = () => undefined
  fireEvent(window, new window.Event('online'))
}

beforeEach(async () => {
  server = new BoardServer()
  server.add('Walk')
  server.add('Feed')
  vi.stubEnv('VITE_API', await server.start())
  vi.stubGlobal('indexedDB', new IDBFactory())
  localStorage.clear()
})

afterEach(async () => {
  await closePage?.()
  await server.stop()
})

test('nothing is fetched before a component reads it, and a failed request is retried', async () => {
  const asked: unknown[] = []
  server.beforeRequest = ({ url }) => (url === '/cards' && asked.push(url) === 1 ? 500 : undefined)
  await openPage()
  await sleep(100)
  expect(asked).toEqual([])
  await signIn('ann')
  await until(titles).toEqual(['Walk', 'Feed'])
})

test('a card that is added offline shows in the first frame after a reload, and is sent once', async () => {
  await openBoard()
  goDown()
  await submit('New card', 'Brush')
  expect(titles()).toEqual(['Walk', 'Feed', 'Brush'])

  await openPage()
  expect(frames[0]).toEqual(['Walk', 'Feed', 'Brush'])
  await until(() => screen.getByRole('status').textContent).toBe('Offline, 1 unsaved')
  comeBack()
  await untilSaved()
  expect(writes()).toEqual(['ann POST /cards 201'])
  expect(new Set(frames.map(String))).toEqual(new Set(['Walk,Feed,Brush']))
})

test('a write whose reply is lost is applied once', async () => {
  await openBoard()
  server.beforeReply = () => writes().length > 1
  await submit('New card', 'Brush')
  await until(writes).toHaveLength(2)
  await untilSaved()
  expect(serverTitles()).toEqual(['Walk', 'Feed', 'Brush'])
  expect(titles()).toEqual(['Walk', 'Feed', 'Brush'])
})

test('a new card never shows twice or goes missing, though its push comes before its reply', async () => {
  await openBoard()
  server.beforeReply = () => sleep(300)
  await submit('New card', 'Brush')
  frames.length = 0
  await untilSaved()
  await sleep(300)
  expect(new Set(frames.map(String))).toEqual(new Set(['Walk,Feed,Brush']))
})

test("a card that the server has not seen is renamed twice under the server's id, and keeps its row", async () => {
  await openBoard()
  goDown()
  await submit('New card', 'Brush')
  const row = screen.getByText('Brush').parentElement
  await submit('Rename Brush', 'Comb')
  await submit('Rename Comb', 'Groom')
  frames.length = 0

  comeBack()
  await untilSaved()
  expect(writes()).toEqual(['ann POST /cards 201', 'ann PATCH /cards/3 200', 'ann PATCH /cards/3 200'])
  expect(serverTitles()).toEqual(['Walk', 'Feed', 'Groom'])
  expect(new Set(frames.map(String))).toEqual(new Set(['Walk,Feed,Groom']))
  expect(screen.getByText('Groom').parentElement).toBe(row)
})

test.each([
  ['Use "Run"', 'Run'],
  ['Keep theirs', 'Stroll'],
])('a conflict that is found after a reload offers both titles: %s', async (choice, title) => {
  await openBoard()
  goDown()
  await submit('Rename Walk', 'Run')
  server.rename(server.cards[0], 'Stroll')

  await openPage()
  expect(titles()).toEqual(['Run', 'Feed'])
  comeBack()
  await until(() => screen.queryByRole('alert')).toBeTruthy()
  await until(titles).toEqual(['Stroll', 'Feed'])

  click(choice)
  await until(() => screen.queryByRole('alert')).toBeNull()
  await untilSaved()
  expect(serverTitles()).toEqual([title, 'Feed'])
  expect(titles()).toEqual([title, 'Feed'])
})

test("one user's refused title is not offered to the next", async () => {
  const store = await openBoard()
  server.beforeRequest = ({ method }) => (method === 'PATCH' ? 412 : undefined)
  await submit('Rename Walk', 'Run')
  await until(() => screen.queryByRole('alert')).toBeTruthy()
  store.setState({ user: null })
  await signIn('bob')
  await until(titles).toEqual(['Walk', 'Feed'])
  expect(screen.queryByRole('alert')).toBeNull()
})

test('a deletion can be undone after a reload, holds up no other card, and is otherwise sent after 5 s', async () => {
  const store = await openBoard()
  const { removeCard } = await import('./remove')
  // The reload may be slow, so this call has a longer delay than the effect's own.
  await removeCard(store.getState()).trigger(server.cards[0], { delay: 60_000 }).stored
  await openPage()
  expect(titles()).toEqual(['Feed'])
  await submit('Rename Feed', 'Water')
  await until(serverTitles).toEqual(['Walk', 'Water'])
  click('Restore Walk')
  await until(titles).toEqual(['Walk', 'Water'])

  const clickedAt = Date.now()
  click('Delete Water')
  await until(titles).toEqual(['Walk'])
  await until(serverTitles).toEqual(['Walk'])
  expect(Date.now() - clickedAt).toBeGreaterThanOrEqual(4990)
  expect(writes()).toEqual(['ann PATCH /cards/2 200', 'ann DELETE /cards/2 204'])
})

test("other people's changes show with no refetch, and those of an outage once it is over", async () => {
  await openBoard()
  server.log.length = 0
  server.add('Brush')
  server.rename(server.cards[0], 'Run')
  server.remove(server.cards[1])
  await until(titles).toEqual(['Run', 'Brush'])
  expect(server.log).toEqual([])

  goDown()
  server.add('Bathe')
  comeBack()
  await until(titles).toEqual(['Run', 'Brush', 'Bathe'])
})

test('a call that meets a 403 is parked, outlasts a reload, and is sent when the user asks', async () => {
  await openBoard()
  server.beforeRequest = ({ method }) => (method === 'POST' ? 403 : undefined)
  await submit('New card', 'Brush')
  await until(() => screen.queryByText('Brush was not saved.')).toBeTruthy()
  expect(titles()).toEqual(['Walk', 'Feed'])

  await openPage()
  comeBack()
  fireEvent.click(within(screen.getByText('Brush was not saved.')).getByText('Try again'))
  await until(serverTitles).toEqual(['Walk', 'Feed', 'Brush'])
  await untilSaved()
  await until(titles).toEqual(['Walk', 'Feed', 'Brush'])
})

test("an expired session keeps its unsent calls from the next user, and sends them on its owner's return", async () => {
  const store = await openBoard()
  goDown()
  await submit('New card', 'Brush')
  await until(() => screen.getByRole('status').textContent).toBe('Offline, 1 unsaved')
  store.setState({ user: null })
  await signIn('bob')
  expect(titles()).toEqual([])
  comeBack()
  await until(titles).toEqual(['Walk', 'Feed'])
  expect(writes()).toEqual([])

  store.setState({ user: null })
  await signIn('ann')
  await until(writes).toEqual(['ann POST /cards 201'])
  await until(titles).toEqual(['Walk', 'Feed', 'Brush'])
})

test('a logout erases the saved cards and the unsent calls, and fetches nothing more', async () => {
  await openBoard()
  goDown()
  await submit('New card', 'Brush')
  await openPage()
  expect(titles()).toEqual(['Walk', 'Feed', 'Brush'])
  click('Log out')

  await openPage()
  await signIn('ann')
  await sleep(300)
  expect(titles()).toEqual([])
  comeBack()
  await until(titles).toEqual(['Walk', 'Feed'])
  await untilSaved()
  expect(writes()).toEqual([])

  server.log.length = 0
  click('Log out')
  await until(() => server.listeners.size).toBe(0)
  await sleep(300)
  expect(server.log).toEqual([])
})
