import { writeSync } from 'node:fs'
import { parentPort } from 'node:worker_threads'

const LONGEST_SILENCE = 60_000

let activity = 'the first sequences'

const timer = setTimeout(() => {
  // `console` and `process.exit` would both need the thread that is stuck.
  writeSync(2, `Broken: recovery. A loop that never yields has run for a minute, in ${activity}.\n`)
  process.kill(process.pid)
}, LONGEST_SILENCE)

parentPort.on('message', (latest) => {
  activity = latest
  timer.refresh()
})
