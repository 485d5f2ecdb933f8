// One random history of a list that several tabs read and append to, beside a server that knows the truth.
// The checks see only what shows, what is owed and what really happened. They read no stamp.

import { Ledger } from '../../src/ledger/ledger.js'
import { including, instant, NEVER, SLACK } from '../../src/ledger/reading.js'
import { Random } from '../simulator/random.js'

export class Broken extends Error {}

const upsert = (token) => (list) => (list.includes(token) ? list : [...list, token])

export function playHistory(seed, makeLedger = () => new Ledger()) {
  const random = new Random(seed)
  const pick = (list) => random.oneOf(...list)
  const chance = (odds) => random.below(100) < odds * 100
  const fail = (kind, text) => {
    throw Object.assign(new Broken(`seed ${seed}: ${text}`), { kind })
  }
  let time = 1e6
  const stamp = () => ++time
  const server = []
  /** What is on its way. It happens in any order. */
  const later = []
  const tabs = Array.from({ length: pick([1, 2, 3]) }, () => ({
    ledger: makeLedger(),
    calls: [],
    fetches: 0,
  }))
  const hasPushes = chance(0.3)
  let tokens = 0

  function check(tab) {
    const { ledger } = tab
    ledger._settle()
    const shown = ledger._layered
    if (!shown) return
    if (new Set(shown).size < shown.length) fail('twice', `shows ${shown}`)
    for (const token of ledger._base._value) if (!server.includes(token)) fail('made up', `keeps ${token}`)
    for (const call of tab.calls) {
      const isShown = shown.includes(call.token)
      if (call.outcome === 'refused' && isShown) fail('refused', `shows ${call.token}`)
      const isDue = !call.outcome || call.outcome === 'done'
      if (isDue && !isShown && (call.hadValue || !call.mayBeApplied)) fail('missing', `lacks ${call.token}`)
      if (call.outcome === 'done' && !isShown && ledger._owedSince() === NEVER && !ledger._log.length)
        fail('fresh', `lacks ${call.token}, and owes no fetch`)
    }
  }

  function tell(from) {
    check(from)
    const { _base: base, _best: best, _floor: floor, _done: done } = from.ledger
    for (const tab of tabs.filter((other) => other !== from)) {
      const hear = () => {
        tab.ledger._raise(floor)
        for (const write of done) tab.ledger._noteDone(write)
        for (const reading of new Set([base, best])) if (reading) tab.ledger._merge(reading)
        check(tab)
      }
      later.push(...(chance(0.2) ? [hear, hear] : [hear]))
    }
  }

  function read(tab, slack = 0) {
    const from = stamp()
    tab.fetches++
    later.push(() => {
      const value = [...server]
      later.push(() => {
        tab.fetches--
        const isAlone = !slack && tabs.length === 1 && !hasPushes
        const isClear = tab.calls.every((call) => !call.mayBeApplied || call.endedAt < from)
        const isLatest = from > (tab.ledger._best?._rank ?? tab.ledger._best?._from ?? 0)
        tab.ledger._merge({
          _value: value,
          _from: from - slack,
          _to: stamp(),
          _updatedAt: 0,
          _source: 'test',
        })
        tell(tab)
        const isHidden = value.some((token) => !tab.ledger._layered.includes(token))
        if (isAlone && isClear && isLatest && isHidden)
          fail('frozen', 'a reply waits, with no write in doubt')
      })
    })
  }

  function apply(token) {
    if (server.includes(token)) return
    server.push(token)
    if (!hasPushes) return
    for (const tab of tabs) {
      later.push(() => {
        const at = stamp()
        tab.ledger._push(instant(`push ${at}`, at), upsert(token))
        tell(tab)
      })
    }
  }

  function write(tab) {
    const token = ++tokens
    const isRepeatable = chance(0.3)
    const window = { _id: `write ${token}`, _order: stamp(), _from: Infinity, _to: Infinity }
    const append = isRepeatable ? upsert(token) : (list) => [...list, token]
    const patch = { _write: window, _update: append, _isRepeatable: isRepeatable }
    const call = {
      token,
      hadValue: !!tab.ledger._base,
      mayBeApplied: false,
      outcome: undefined,
      endedAt: Infinity,
    }
    const end = (outcome) => {
      Object.assign(call, { outcome, endedAt: stamp() })
      window._to = call.endedAt
      if (outcome === 'done') tab.ledger._confirm(patch)
      else tab.ledger._lift(patch)
      if (outcome === 'lost') tab.ledger._raise(window._to)
      tell(tab)
    }
    const attempt = () => {
      const fate = pick(['done', 'done', 'done', 'refused', 'lost', 'turned away'])
      window._from = stamp()
      call.mayBeApplied = true
      later.push(() => {
        if (fate === 'done' || (fate === 'lost' && chance(0.5))) apply(token)
        later.push(() => {
          if (fate !== 'turned away') return end(fate)
          window._from = Infinity
          call.mayBeApplied = false
          tab.ledger._reconsider()
          check(tab)
          later.push(attempt)
        })
      })
    }
    tab.calls.push(call)
    tab.ledger._lay(patch)
    check(tab)
    later.push(attempt)
  }

  function setSameValue(tab) {
    const { _base: base, _log: log } = tab.ledger
    if (!base || log.length || tabs.length > 1) return
    const at = stamp()
    tab.ledger._replace(including({ ...base, _rank: at }, instant(`set ${at}`, at), [...base._value]))
    tab.hasSet = true
    tell(tab)
  }

  const happen = () => later.splice(random.below(later.length), 1)[0]?.()
  const wait = () => (time += pick([10, SLACK]))
  const steps = [
    read,
    write,
    write,
    happen,
    happen,
    happen,
    happen,
    happen,
    happen,
    wait,
    (tab) => read(tab, SLACK),
  ]
  for (let left = 60; left; left--) pick(steps)(pick(tabs))
  if (chance(0.2)) setSameValue(pick(tabs))

  // From here on a tab fetches only what its ledger says is owed.
  for (let rounds = 0; ; rounds++) {
    while (later.length) happen()
    const owing = tabs.filter(({ ledger }) => !ledger._base || ledger._owedSince() > NEVER)
    if (!owing.length) break
    if (rounds > 10) fail('endless', 'the tabs never stop fetching')
    for (const tab of owing) read(tab)
  }
  for (const { ledger, hasSet } of tabs) {
    const [shown, truth] = [ledger._layered, server].map((list) => [...list].sort().join())
    if (shown !== truth && !hasSet) fail('settled', `ends with ${shown}, and the server has ${truth}`)
  }
}
