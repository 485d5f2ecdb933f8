import type { Client } from 'openapi-fetch'
import type { Effect } from '../effect/effect.js'
import { type AdaptedEffectOptions, type AdaptedQueryOptions, Adapter } from '../fields/adapter.js'
import type { Field } from '../fields/field.js'
import { callersFile } from '../fields/origin.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredState } from '../platform/register.js'
import type { QueryFamily } from '../query/family.js'
import type { Query } from '../query/query.js'
import type { FieldSelector } from '../store/field-selector.js'
import type {
  InputOf,
  MediaType,
  Method,
  OperationAt,
  ParamsOf,
  PathsByMethod,
  ResultOf,
} from './endpoint-types.js'
import { type EndpointInit, type Input, send, type UntypedClient } from './send.js'

interface WithInit {
  /** More settings for each request, such as `cache`, `redirect` or `headers`. Default: none. */
  init?: EndpointInit
}

/** The options of each query, by its path. */
export type OpenApiOptions<Paths, Media extends MediaType = MediaType, State = RegisteredState> = {
  [Path in PathsByMethod<Paths>['get']]?: WithInit &
    AdaptedQueryOptions<State, ResultOf<OperationAt<Paths, Path, 'get'>, Media>>
}

/** A family's field, whose key may be left out if it has no required part. */
type FamilyField<State, Key, Value> = Field<QueryFamily<State, Key, Value>> &
  (Record<never, never> extends Key ? { at(): FieldSelector<Query<State, Value>> } : unknown)

/** The endpoints of an OpenAPI document, as fields. */
export interface OpenApi<Paths, Media extends MediaType = MediaType, State = RegisteredState> {
  /** The family of a `GET`, whose key is `{ path, query, header }`. It is the same field each time. */
  query<Path extends PathsByMethod<Paths>['get']>(
    path: Path,
  ): FamilyField<
    State,
    ParamsOf<OperationAt<Paths, Path, 'get'>>,
    ResultOf<OperationAt<Paths, Path, 'get'>, Media>
  >
  /** Declares an effect, whose input is `{ path, query, header, body }`. Call it once, outside any component. */
  effect<Verb extends Method, Path extends PathsByMethod<Paths>[Verb]>(
    method: Verb,
    path: Path,
    options?: NoInfer<
      WithInit &
        AdaptedEffectOptions<
          State,
          InputOf<OperationAt<Paths, Path, Verb>>,
          ResultOf<OperationAt<Paths, Path, Verb>, Media>
        >
    >,
  ): Field<
    Effect<State, InputOf<OperationAt<Paths, Path, Verb>>, ResultOf<OperationAt<Paths, Path, Verb>, Media>>
  >
}

/**
 * Gives every endpoint of an openapi-fetch client as an ordinary family or effect. Each field's name is `name`, the
 * method and the path, as in `api GET /dogs`. Replies and failures are read as `fetchJson` reads them.
 */
export function fromOpenApi<Paths extends object, Media extends MediaType, State = RegisteredState>(
  name: string,
  client: Client<Paths, Media>,
  options?: NoInfer<OpenApiOptions<Paths, Media, State>>,
): OpenApi<Paths, Media, State>
export function fromOpenApi(
  name: string,
  client: Pick<UntypedClient, never>,
  options: Record<string, WithInit | undefined> = {},
): unknown {
  const adapter = new Adapter(name, callersFile())
  if (typeof (client as Partial<UntypedClient> | undefined)?.request !== 'function')
    throw misuse(`the client of "${name}" must come from openapi-fetch's createClient()`)

  const sender = (method: string, path: string, init: EndpointInit | undefined) => {
    const endpoint = { _client: client as UntypedClient, _method: method, _path: path, _init: init }
    return (input: unknown, context: Parameters<typeof send>[2]) => send(endpoint, input as Input, context)
  }

  return {
    query: (path: string): object =>
      adapter._family(
        `GET ${path}`,
        () => {
          const { init, ...rest } = options[path] ?? {}
          return { ...rest, fetch: sender('GET', path, init) }
        },
        {},
      ),
    effect(method: string, path: string, { init, ...rest }: WithInit = {}): object {
      const file = callersFile()
      const verb = method.toUpperCase()
      return adapter._effect(`${verb} ${path}`, sender(verb, path, init), rest, file)
    },
  }
}
