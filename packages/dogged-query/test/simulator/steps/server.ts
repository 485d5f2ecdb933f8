import type { Failure } from '../model/failures.js'
import type { Server } from '../model/server.js'
import type { Tab } from '../tab.js'

const pick = ({ sim: { server } }: Tab, index: number) => server.open[index % server.open.length]

function answerAll({ sim: { server } }: Tab, failure?: Failure) {
  for (const request of [...server.open]) server.answer(request, failure)
}

/** What the server does, and time. */
export const SERVER_STEPS = {
  reply: (tab: Tab, index: number) => pick(tab, index) && tab.sim.server.answer(pick(tab, index)),
  fail: (tab: Tab, index: number, failure: Failure) =>
    pick(tab, index) && tab.sim.server.answer(pick(tab, index), failure),
  /** The server does the work now, and its reply is on the way until a later step. */
  process: (tab: Tab, index: number) => pick(tab, index) && tab.sim.server.process(pick(tab, index)),
  replyAll: (tab: Tab) => answerAll(tab),
  failAll: answerAll,
  server: ({ sim }: Tab, mode: Server['mode']) => sim.server.setMode(mode),
  session({ sim }: Tab, change: 'expire' | 'renew') {
    sim.server.isExpired = change === 'expire'
  },
  wait: ({ sim }: Tab, ms: number) => sim.wait(ms),
}
