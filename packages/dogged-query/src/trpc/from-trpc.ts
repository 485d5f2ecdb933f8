import { Adapter } from '../fields/adapter.js'
import { callersFile } from '../fields/origin.js'
import { HttpError } from '../http/http-error.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import { REDIRECTED } from '../retry/failure.js'
import type { Trpc, TrpcOptions } from './procedure-types.js'

/** A tRPC client is a proxy: each name leads further, and the last is called. */
interface ClientProxy {
  (input: unknown, options: object): Promise<unknown>
  [name: string]: ClientProxy
}

async function callProcedure(
  client: object,
  path: string[],
  input: unknown,
  { signal, idempotencyKey }: { signal: AbortSignal; idempotencyKey?: string },
): Promise<unknown> {
  const resolver = path.reduce((router, name) => router[name] as ClientProxy, client as ClientProxy)
  try {
    return await resolver(input, { signal, context: idempotencyKey === undefined ? {} : { idempotencyKey } })
  } catch (error) {
    // tRPC wraps what the link throws, which would hide a redirect's name and a gateway's status.
    const { cause } = error as { cause?: Error }
    throw cause?.name === REDIRECTED || cause instanceof HttpError ? cause : error
  }
}

/**
 * Gives every query of a tRPC client as an ordinary family, and every mutation as an effect. Each field's name is
 * `name` and the path, as in `trpc dogs.byId`. The client needs `doggedLink` to send idempotency keys.
 */
export function fromTrpc<Client extends object, State = RegisteredState>(
  name: string,
  client: Client,
  options?: NoInfer<TrpcOptions<Client, State>>,
): Trpc<Client, State>
export function fromTrpc(
  name: string,
  client: object,
  options: Record<string, object | undefined> = {},
): unknown {
  const adapter = new Adapter(name, callersFile())
  if (Object(client) !== client) throw misuse(`the client of "${name}" must come from createTRPCClient()`)

  const familyAt = (path: string[]): object =>
    adapter._family(path.join('.'), () => ({
      ...options[path.join('.')],
      fetch: (input, context) => callProcedure(client, [...path, 'query'], input, context),
    }))

  /** A router may have a member named `query` or `effect`, so only a call ends a path. */
  const proxyAt = (names: string[]): object =>
    new Proxy(() => {}, {
      // With a `then`, the proxy would be taken for a promise.
      get: (_target, next) =>
        typeof next === 'string' && next !== 'then' ? proxyAt([...names, next]) : undefined,
      apply(_target, _self, [effectOptions]): object {
        const path = names.slice(0, -1)
        if (names.at(-1) === 'query') return familyAt(path)
        if (names.at(-1) !== 'effect')
          throw misuse(
            `"${name}" has no ${names.join('.')}(). End a procedure's path with query() or effect().`,
          )
        const file = callersFile()
        const mutate = [...path, 'mutate']
        return adapter._effect(
          path.join('.'),
          (input, context) => callProcedure(client, mutate, input, context),
          effectOptions,
          file,
        )
      },
    })

  return proxyAt([])
}
