import { randomInt } from 'node:crypto'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { Worker } from 'node:worker_threads'
import { loadSimulator } from './load.mjs'
import { MUTANTS } from './mutants.mjs'

const USAGE = `Usage: pnpm simulate [options]

  --seconds <n>     Run for this long. The default is 60, unless --sequences is given.
  --sequences <n>   Run this many sequences. With --seconds too, whichever ends first.
  --seed <n>        The first seed; each gives 500 sequences. The default is random.
  --setup <json>    Keep these choices of setup.ts the same in every sequence.
  --replay <json>   Run one printed scenario, and show all that happens in it.
  --mutants         Break the library on purpose, and fail unless each fault is caught.
  --source <dir>    Test this copy of the library's src directory.
  --help`

const SEQUENCES_PER_SEED = 500
const PROGRESS_GAP = 30_000

let activity = 'the scenario'

/** A loop of microtasks would stall this thread without a word, so another one listens for its pulse. */
function startWatchdog() {
  const watchdog = new Worker(new URL('watchdog.mjs', import.meta.url))
  watchdog.unref()
  setInterval(() => watchdog.postMessage(activity), 100).unref()
}

function readNumber(name, text, least) {
  if (text === undefined) return
  if (/^\d+$/.test(text) && +text >= least) return +text
  throw new Error(`--${name} must be a whole number from ${least} up, not "${text}"`)
}

function readScenario(text) {
  if (text === undefined) return
  try {
    const { setup = {}, steps } = JSON.parse(text)
    if (Array.isArray(steps) && steps.every(Array.isArray)) return { setup, steps }
    throw new Error('it has no list of steps')
  } catch (error) {
    throw new Error(`--replay needs the JSON of a scenario: ${error.message}`)
  }
}

function readSetup(text = '{}') {
  try {
    return { ...JSON.parse(text) }
  } catch (error) {
    throw new Error(`--setup needs a JSON object: ${error.message}`)
  }
}

function readOptions() {
  const text = { type: 'string' }
  const flag = { type: 'boolean' }
  const { values } = parseArgs({
    options: {
      seconds: text,
      sequences: text,
      seed: text,
      setup: text,
      replay: text,
      source: text,
      mutants: flag,
      help: flag,
    },
  })
  return {
    ...values,
    seconds: readNumber('seconds', values.seconds, 1) ?? (values.sequences ? Infinity : 60),
    sequences: readNumber('sequences', values.sequences, 1) ?? Infinity,
    seed: readNumber('seed', values.seed, 0) ?? randomInt(1e9),
    setup: readSetup(values.setup),
    replay: readScenario(values.replay),
    source: values.source && resolve(process.env.INIT_CWD ?? '.', values.source),
  }
}

/** Goes through one seed after another until a sequence fails or the limit is reached. */
async function hunt({ search }, { seconds, sequences, seed: firstSeed, setup }, sought) {
  const start = performance.now()
  let reportedAt = start
  let clean = 0
  for (let seed = firstSeed; ; seed++) {
    activity = `seed ${seed}`
    const { clean: more, failure } = await search(
      seed,
      Math.min(SEQUENCES_PER_SEED, sequences - clean),
      setup,
      sought,
    )
    const now = performance.now()
    clean += more
    const summary = `${clean} sequences ran clean in ${Math.round((now - start) / 1000)} s (seeds ${firstSeed} to ${seed}).`
    if (failure || clean >= sequences || now - start >= seconds * 1000) return { clean, failure, summary }
    if (now - reportedAt < PROGRESS_GAP) continue
    reportedAt = now
    console.log(summary)
  }
}

async function catchMutants(options) {
  const sound = await loadSimulator(options.source)
  let areAllCaught = true
  for (const mutant of MUTANTS) {
    const { clean, failure, summary } = await hunt(
      await loadSimulator(options.source, mutant),
      { ...options, setup: { ...mutant.setup, ...options.setup } },
      mutant,
    )
    // A scenario that the sound library fails too shows nothing about the mutant.
    const isCaught = !!failure && !(await sound.replay(failure.scenario)).guarantee
    areAllCaught &&= isCaught
    console.log(`\nWith ${mutant.name} broken:\n${failure?.report ?? summary}\n`)
    console.log(isCaught ? `Caught by sequence ${clean + 1}.` : `NOT CAUGHT as "${mutant.guarantee}".`)
  }
  return areAllCaught
}

async function main() {
  const options = readOptions()
  if (options.help) return !console.log(USAGE)
  startWatchdog()
  if (options.mutants) return catchMutants(options)
  const simulator = await loadSimulator(options.source)
  if (options.replay) {
    const { guarantee, report } = await simulator.replay(options.replay)
    console.log(report)
    return !guarantee
  }
  const { failure, summary } = await hunt(simulator, options)
  console.log(failure ? `${summary} The next failed, and shrinks to this:\n\n${failure.report}` : summary)
  return !failure
}

try {
  process.exitCode = (await main()) ? 0 : 1
} catch (error) {
  console.error(error.message)
  process.exitCode = 2
}
