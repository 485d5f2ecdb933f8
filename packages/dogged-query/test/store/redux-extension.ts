import { vi } from 'vitest'

/** Stands in for the Redux DevTools extension, which keeps each state as JSON. */
export function installExtension() {
  const log = []
  let listener = null
  const record = (action, state) => log.push({ name: action.type, state: JSON.stringify(state) })
  const connect = () => ({
    init: (state) => record({ type: '@@INIT' }, state),
    send: record,
    subscribe: (given) => {
      listener = given
    },
  })
  vi.stubGlobal('window', { __REDUX_DEVTOOLS_EXTENSION__: { connect } })
  const dispatch = (type, state?) => listener({ type: 'DISPATCH', payload: { type }, state })
  return { log, dispatch, jumpTo: ({ state }) => dispatch('JUMP_TO_STATE', state) }
}
