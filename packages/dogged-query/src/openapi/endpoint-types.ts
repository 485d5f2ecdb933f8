import type { FetchResponse, ParamsOption, RequestBodyOption } from 'openapi-fetch'

export type MediaType = `${string}/${string}`

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete'

/** The paths that have an operation for `Verb`. A generated type lists the other methods too, as optional. */
type PathsWith<Paths, Verb extends Method> = {
  [Path in keyof Paths & string]: Paths[Path] extends Record<Verb, object> ? Path : never
}[keyof Paths & string]

/** Spelled out, so that the compiler goes through the paths once for each method, and not again for each use. */
export interface PathsByMethod<Paths> {
  get: PathsWith<Paths, 'get'>
  post: PathsWith<Paths, 'post'>
  put: PathsWith<Paths, 'put'>
  patch: PathsWith<Paths, 'patch'>
  delete: PathsWith<Paths, 'delete'>
}

export type OperationAt<Paths, Path, Verb extends Method> =
  Paths[Path & keyof Paths] extends Record<Verb, infer Operation> ? Operation : never

/** An operation's `path`, `query` and `header` parameters. */
export type ParamsOf<Operation> = NonNullable<ParamsOption<Operation>['params']>

type Request<Operation> = ParamsOf<Operation> & RequestBodyOption<Operation>

/** An operation's parameters and its `body`; nothing if it takes neither. */
export type InputOf<Operation> = [NonNullable<Request<Operation>[keyof Request<Operation>]>] extends [never]
  ? // biome-ignore lint/suspicious/noConfusingVoidType: `void` is the input of an effect that takes none
    void
  : Request<Operation>

type DataOf<Outcome> = Outcome extends { data: infer Data } ? Data : never

/** The body of an operation's 2xx replies. */
export type ResultOf<Operation, Media extends MediaType> = DataOf<
  FetchResponse<Operation & object, object, Media>
>
