import { install } from '@sinonjs/fake-timers'

/** Installed on import, ahead of any library that keeps its own reference to a timer function. */
export const clock = install({
  now: Date.UTC(2030, 0),
  toFake: [
    'Date',
    'setTimeout',
    'clearTimeout',
    'setInterval',
    'clearInterval',
    'requestAnimationFrame',
    'cancelAnimationFrame',
  ],
})
