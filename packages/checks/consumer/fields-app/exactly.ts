type IsSame<Left, Right> =
  (<Probe>() => Probe extends Left ? 1 : 2) extends <Probe>() => Probe extends Right ? 1 : 2 ? true : false

/** `typeOf(value).is<Expected>()` compiles only if the two types are the same, so `any` passes for nothing else. */
export declare function typeOf<Actual>(value: Actual): {
  is<Expected>(...mismatch: IsSame<Actual, Expected> extends true ? [] : [actual: Actual, never]): void
}
