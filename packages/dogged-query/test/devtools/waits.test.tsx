// @vitest-environment happy-dom
import { effect } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { describe, expect, test } from 'vitest'
import { manual } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { createStorage } from '../support/storage'
import { storeOf } from '../support/store'
import { change, details, factsOf, press, rows, select, showPanel } from './panel'

withReact()

describe.each(['stored', 'unstored'])('%s calls', (kind) => {
  async function showKennel() {
    const write = manual()
    const outbox = createOutbox({ name: 'edits', storage: createStorage(), owner: () => 'everyone' })
    const shared = { subject: (input) => input.id, ...(kind === 'stored' && { outbox }) }
    const store = storeOf(() => ({
      add: effect(write, { ...shared, creates: { id: (dog) => dog.id, savedId: (saved) => saved.id } }),
      edit: effect(write, shared),
    }))
    await showPanel(store, 'writes')
    return { write, ...store.getState() }
  }

  test('a delayed call counts down, and can be cancelled', async () => {
    const { write, edit } = await showKennel()
    await change(() => edit.trigger({ id: 7 }, { delay: 5000 }))
    select('edit {')
    expect(factsOf(details())).toMatchObject({
      Status: 'due in 5 s',
      Subject: '7',
      Delay: expect.stringMatching(/^until /),
    })
    await tick(2500)
    expect(rows().at(-1)).toBe('edit {id: 7} due in 3 s')
    await press('Cancel')
    await tick(5000)
    expect(write.calls).toEqual([])
    expect(rows().join()).not.toContain('id: 7')
  })

  test('a call names the id and the call that it waits for, until they have come', async () => {
    const { write, add, edit } = await showKennel()
    await change(() => [add.trigger({ id: 'new' }), edit.trigger({ id: 'new' }), edit.trigger({ id: 3 })])
    select('edit {id: 3')
    expect(factsOf(details())).not.toHaveProperty('Waits for')
    select('edit {id: "new"')
    expect(factsOf(details())['Waits for']).toBe('the id "new", and add {id: "new"}')
    await change(() => write.calls[0].resolve({ id: 9 }))
    expect(factsOf(details()).Subject).toBe('9')
    expect(factsOf(details())).not.toHaveProperty('Waits for')
  })
})
