/** Holds `target` weakly, except on a host that lacks `WeakRef`, as Cloudflare's older runtimes do. */
export const weakly = <Target extends object>(target: Target): Pick<WeakRef<Target>, 'deref'> =>
  globalThis.WeakRef ? new WeakRef(target) : { deref: () => target }
