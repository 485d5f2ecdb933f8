/**
 * For the app to augment. `state` is the type of its store's state, wherever none is given, and `error` that of
 * every `error`.
 *
 * ```ts
 * declare module 'dogged-query' {
 *   interface Register { state: App }
 * }
 * ```
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be augmented
export interface Register {}

export type RegisteredState = Register extends { state: infer State } ? State : unknown

export type RegisteredError = Register extends { error: infer Failure } ? Failure : Error
