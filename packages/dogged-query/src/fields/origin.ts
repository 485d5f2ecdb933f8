/** Where and when a field was declared, which in development tells a hot reload from a second field. */
export interface Origin {
  /** The URL or path of the source file, if the host tells it in a way that a hot reload keeps. */
  readonly _file: string | undefined
  /** It is larger for a field that was declared later. */
  readonly _order: number
}

/** The file in a line of a stack trace, of any engine, without a dev server's `?t=`. */
const FRAME = /([^\s@?]+)(?:\?\S*)?:\d+:\d+\)?$/gm
const SOURCE_FILE = /\.[cm]?[jt]sx?$/
/** Some bundlers run an edited module from a file with another name. */
const PATCH_FILE = /hot-update|hmr|[\\/]chunks[\\/]/i

/** It is a clock, and holds nothing of any store. */
let declarations = 0

/** The `_order` of the latest field to be declared. */
export const latestOrder = (): number => declarations

/** The origin of a field that is declared now, in `file`. */
export const originIn = (file: string | undefined): Origin => ({ _file: file, _order: ++declarations })

/** The file that called the function that calls this. In production it is not looked up. */
export function callersFile(): string | undefined {
  if (process.env.NODE_ENV === 'production') return
  const [_here, _caller, frame] = `${new Error().stack}`.matchAll(FRAME)
  const file = frame?.[1]?.replace(/^\(/, '')
  return file && SOURCE_FILE.test(file) && !PATCH_FILE.test(file) ? file : undefined
}
