export interface Sample {
  code: string
  extension: 'ts' | 'tsx'
  /** The line of the page on which the code starts, counted from 1. */
  line: number
  /** Given by a first line such as `// app/store.ts`. Other samples of the page can import it. */
  fileName: string | undefined
}

const FENCE = /^\s*(`{3,}|~{3,})\s*(\w*)/
const HIDDEN_SETUP = /^\s*<!--\s*setup\s*$/
const FILE_NAME = /^\s*\/\/ ([\w[\]()/.-]+\.tsx?)\s*$/
const EXTENSIONS = new Map<string, Sample['extension']>([
  ['ts', 'ts'],
  ['typescript', 'ts'],
  ['tsx', 'tsx'],
])

interface Block {
  extension: Sample['extension'] | undefined
  closer: string
}

function blockOpenedBy(line: string): Block | undefined {
  if (HIDDEN_SETUP.test(line)) return { extension: 'tsx', closer: '-->' }
  const [, fence, language = ''] = FENCE.exec(line) ?? []
  return fence ? { extension: EXTENSIONS.get(language), closer: fence } : undefined
}

/** The TypeScript code blocks and `<!-- setup` comments of a Markdown page, in order. */
export function findSamples(markdown: string): Sample[] {
  const lines = markdown.split(/\r?\n/)
  const samples: Sample[] = []
  for (let index = 0; index < lines.length; index++) {
    const block = blockOpenedBy(lines[index] ?? '')
    if (!block) continue
    const start = ++index
    while (index < lines.length && !lines[index]?.trimStart().startsWith(block.closer)) index++
    if (!block.extension) continue
    samples.push({
      code: lines.slice(start, index).join('\n'),
      extension: block.extension,
      line: start + 1,
      fileName: FILE_NAME.exec(lines[start] ?? '')?.[1],
    })
  }
  return samples
}
