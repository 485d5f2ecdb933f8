const DEEPEST = 50
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/

/** Thrown to stop printing once the text is long enough. */
const FULL = {}

function describeBlob(blob: Blob & { name?: string }): string {
  const kind = blob.name === undefined ? 'Blob(' : `File(${JSON.stringify(blob.name)}, `
  return `${kind}${blob.size.toLocaleString('en')} B)`
}

/**
 * Any value as at most `limit` characters and an ellipsis, on one line unless `indent` is given.
 * It stops at the limit, so a huge value costs no more than a small one.
 */
export function printValue(root: unknown, limit: number, indent = ''): string {
  let text = ''
  const parents: unknown[] = []

  function write(part: string): void {
    text += part
    if (text.length > limit) throw FULL
  }

  function writeItems<Item>(
    open: string,
    items: Iterable<Item>,
    close: string,
    each: (item: Item) => void,
  ): void {
    const lineAt = (depth: number): string => (indent ? `\n${indent.repeat(depth)}` : '')
    let isFirst = true
    write(open)
    for (const item of items) {
      write((isFirst ? '' : indent ? ',' : ', ') + lineAt(parents.length))
      each(item)
      isFirst = false
    }
    write((isFirst ? '' : lineAt(parents.length - 1)) + close)
  }

  function printObject(value: object): void {
    const tag = value.constructor?.name
    const prefix = typeof tag !== 'string' || tag === 'Object' || tag === 'Array' ? '' : `${tag} `
    if (value instanceof Map || value instanceof FormData) {
      writeItems(`${prefix}{`, value as Iterable<[unknown, unknown]>, '}', ([key, item]) => {
        print(key)
        write(' => ')
        print(item)
      })
    } else if (
      Array.isArray(value) ||
      value instanceof Set ||
      (ArrayBuffer.isView(value) && 'length' in value)
    ) {
      writeItems(`${prefix}[`, value as Iterable<unknown>, ']', print)
    } else {
      writeItems(`${prefix}{`, Object.keys(value), '}', (name) => {
        // A getter is the user's code, which may throw or start something.
        const field = Object.getOwnPropertyDescriptor(value, name)
        write(`${IDENTIFIER.test(name) ? name : JSON.stringify(name)}: `)
        if (field?.get) write('[getter]')
        else print(field?.value)
      })
    }
  }

  function print(value: unknown): void {
    if (typeof value === 'string') write(JSON.stringify(value.slice(0, limit)))
    else if (typeof value === 'bigint') write(`${value}n`)
    else if (typeof value === 'function') write(`[function ${value.name || 'anonymous'}]`)
    else if (typeof value !== 'object' || !value) write(String(value))
    else if (value instanceof Date) write(`Date(${value.toJSON() ?? 'invalid'})`)
    else if (value instanceof Blob) write(describeBlob(value))
    else if (value instanceof Error || value instanceof RegExp || value instanceof URL) write(String(value))
    else if (parents.includes(value)) write('[cycle]')
    else if (parents.length === DEEPEST) write('[too deep]')
    else {
      parents.push(value)
      printObject(value)
      parents.pop()
    }
  }

  try {
    print(root)
    return text
  } catch (thrown) {
    return thrown === FULL ? `${text.slice(0, limit)}…` : `${text}[unreadable]`
  }
}
