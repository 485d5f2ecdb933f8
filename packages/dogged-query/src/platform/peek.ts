/** A field of any value of the app's. A strict proxy, or another origin's window, throws for a name that it lacks. */
export function peek(value: unknown, name: string): unknown {
  try {
    return (value as Record<string, unknown> | undefined)?.[name]
  } catch {
    return undefined
  }
}
