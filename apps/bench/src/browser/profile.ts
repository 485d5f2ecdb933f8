import type { CDPSession } from 'playwright-core'
import { scriptUrl } from './tab'

const functionsShown = 18

/** Runs `work` under the CPU profiler, and prints the functions of `code` with the most self time. */
export async function printProfile(
  title: string,
  devtools: CDPSession,
  code: string,
  work: () => Promise<unknown>,
): Promise<void> {
  await devtools.send('Profiler.enable')
  await devtools.send('Profiler.setSamplingInterval', { interval: 100 })
  await devtools.send('Profiler.start')
  await work()
  const { profile } = await devtools.send('Profiler.stop')

  const files = fileOfEachLine(code)
  const frames = new Map(profile.nodes.map((node) => [node.id, node.callFrame]))
  const selfTimes = new Map<string, number>()
  const lines = code.split('\n')
  profile.samples?.forEach((id, index) => {
    const frame = frames.get(id)
    if (!frame || frame.functionName === '(idle)') return
    const isOurs = frame.url === scriptUrl
    const name =
      frame.functionName || (isOurs && lines[frame.lineNumber]?.trim().slice(0, 60)) || '(anonymous)'
    const place = `${name}  ${isOurs ? files[frame.lineNumber] : ''}`
    selfTimes.set(place, (selfTimes.get(place) ?? 0) + (profile.timeDeltas?.[index] ?? 0) / 1000)
  })

  const ranked = [...selfTimes].sort((left, right) => right[1] - left[1])
  const busy = ranked.reduce((total, [, ms]) => total + ms, 0)
  console.log(`\n${title}: ${busy.toFixed(0)} ms busy`)
  for (const [place, ms] of ranked.slice(0, functionsShown)) {
    console.log(`${ms.toFixed(1).padStart(9)} ms ${((ms / busy) * 100).toFixed(0).padStart(3)}%  ${place}`)
  }
}

/** Unminified, esbuild heads each file's code with a comment that holds its path. */
function fileOfEachLine(code: string): string[] {
  let file = ''
  return code.split('\n').map((line) => {
    file = /^\/\/ (?:.*node_modules\/|packages\/)?(\S+\.[cm]?[jt]sx?)$/.exec(line)?.[1] ?? file
    return file
  })
}
