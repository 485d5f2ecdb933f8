/** What `field` gives: a selector that may also stand for its node in a list, a `patch` or a `hold`. */
export interface FieldSelector<Node> {
  (state: unknown): Node
  /** It cannot be called. Inference reads the last signature, and so `connection: api` does not make `State` unknown. */
  (this: never): Node
  /** Only in the types: it tells these from other functions. */
  readonly '~field': unknown
}

export type NodeOrField<Node> = Node | FieldSelector<Node>
