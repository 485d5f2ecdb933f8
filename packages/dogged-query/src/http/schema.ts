/** One thing that is wrong with a value. */
export interface SchemaIssue {
  readonly message: string
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined
}

type Verdict<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] }

/** As much of the Standard Schema interface as is used here. Zod, Valibot and ArkType all have it. */
export interface StandardSchema<Output> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Verdict<Output> | Promise<Verdict<Output>>
    readonly types?: { readonly output: Output } | undefined
  }
}

function describeIssue({ message, path = [] }: SchemaIssue): string {
  const place = Array.from(path, (part) => String(typeof part === 'object' ? part.key : part)).join('.')
  return place ? `${place}: ${message}` : message
}

/** A reply that does not fit its schema. It is not retried. */
export class SchemaError extends Error {
  override readonly name: string = 'SchemaError'
  readonly issues: readonly SchemaIssue[]
  private _isBlamed = false

  constructor(url: string, issues: readonly SchemaIssue[]) {
    const [first, ...more] = issues
    const rest = more.length ? ` (and ${more.length} more)` : ''
    super(`The reply from ${url} does not fit its schema${first ? `: ${describeIssue(first)}` : ''}${rest}`)
    this.issues = issues
  }

  _blame(field: string): void {
    if (!this._isBlamed) this.message = `"${field}" failed. ${this.message}`
    this._isBlamed = true
  }
}

export async function validate(
  schema: StandardSchema<unknown>,
  value: unknown,
  url: string,
): Promise<unknown> {
  const verdict = await schema['~standard'].validate(value)
  if (verdict.issues) throw new SchemaError(url, [...verdict.issues])
  return verdict.value
}
