/**
 * Ms since some moment in this tab, for measuring waits. Unlike `Date.now()`, it does not jump when the device's clock
 * is set. It may stand still while the device sleeps, as timers do, so it cannot tell the age of a value.
 */
export const monotonicNow = (): number => (globalThis.performance ?? Date).now()
