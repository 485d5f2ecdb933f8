import { misuse } from './errors.js'

/** For each option, the `typeof`s that it may have. A number must also be 0 or more. */
export type OptionTypes = Record<string, string>

export const NUMBER = 'number'
export const FUNCTION = 'function'
export const BOOLEAN = 'boolean'

const print = (value: unknown): string => (Array.isArray(value) ? 'an array' : String(value))

export function checkValue(name: string, value: unknown, types: string): void {
  if (types === FUNCTION && typeof value === 'function') return
  const type = value === false && types !== BOOLEAN ? 'false' : typeof value
  if (!types.includes(type) || (typeof value === 'number' && !(value >= 0))) {
    throw misuse(`${name} must be a ${types.replace(NUMBER, 'number from 0 up')}, not ${print(value)}`)
  }
}

/** Throws on a bad option. Returns those that are set, so that `undefined` never hides a default. */
export function checkOptions<Options extends object>(
  options: Options | undefined,
  types: OptionTypes,
): Options {
  if (typeof options === 'function') throw misuse('the options must be an object, not a function')
  const given = Object.entries(options ?? {}).filter(([, value]) => value !== undefined)
  for (const [name, value] of given) if (types[name]) checkValue(name, value, types[name])
  return Object.fromEntries(given) as Options
}
