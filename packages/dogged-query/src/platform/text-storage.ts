/** A storage of the app's own, such as React Native's `AsyncStorage`. It keeps texts under keys. */
export interface TextStorage {
  /** Every key with its text, in any order. */
  entries(): Promise<Iterable<readonly [string, string]>>
  set(key: string, text: string): Promise<unknown>
  del(key: string): Promise<unknown>
}
