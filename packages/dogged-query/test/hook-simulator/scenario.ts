import fc from 'fast-check'

const oneOf = fc.constantFrom

const widget = fc.record({
  hook: oneOf('useQuery', 'useQueries', 'useSuspenseQuery', 'useSuspenseQuery', 'useSuspenseQueries'),
  /** `selected` is the family's entry that a field of the store picks. */
  target: oneOf('list', 'dog', 'dog', 'selected', 'gated', 'derived', 'news'),
  id: fc.integer({ min: 1, max: 3 }),
  demands: oneOf(
    {},
    {},
    { staleTime: 0 },
    { refetchOnMount: 'always' },
    { refetchOnMount: false },
    { refetchInterval: 4000 },
    { keepPrevious: true },
  ),
  hasOwnBoundary: fc.boolean(),
})

/** Up to three widgets under one fallback and one error boundary, perhaps with code that takes `lazyMs` to come. */
const panel = fc.record({
  widgets: fc.array(widget, { minLength: 1, maxLength: 3 }),
  lazyMs: oneOf(0, 0, 0, 500, 7000),
  isLazyFirst: fc.boolean(),
})

const slot = fc.integer({ min: 0, max: 2 })

const stepOf = <Fields extends object>(weight: number, type: string, fields?: Fields) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields }),
})

const step = fc.oneof(
  stepOf(6, 'show', { slot, panel, inTransition: fc.boolean() }),
  stepOf(3, 'changeProps', { slot, inTransition: fc.boolean() }),
  stepOf(2, 'remove', { slot, inTransition: fc.boolean() }),
  stepOf(1, 'renderAgain'),
  stepOf(2, 'setBreed', { breed: oneOf('collie', 'pug', 'beagle') }),
  stepOf(1, 'select', { id: fc.integer({ min: 1, max: 3 }) }),
  stepOf(1, 'toggleGate'),
  stepOf(3, 'setServer', { status: oneOf(200, 200, 404, 500, 503), latency: oneOf(0, 20, 400, 6000) }),
  stepOf(1, 'markStale'),
  stepOf(1, 'logOut'),
  stepOf(1, 'write'),
  stepOf(1, 'click'),
  stepOf(1, 'changeResetKey'),
  stepOf(7, 'wait', { ms: oneOf(20, 150, 400, 1200, 6000, 27_000) }),
)

const scenario = fc.record({
  defaults: fc.record({ gcTime: oneOf(0, 1000, 300_000), staleTime: oneOf(0, 30_000), retry: oneOf(0, 2) }),
  hasConnection: fc.boolean(),
  isStrict: fc.boolean(),
  /** Whether the server recovers before the page is unmounted. */
  isSeenThrough: oneOf(true, true, false),
  steps: fc.array(step, { minLength: 5, maxLength: 30, size: 'max' }),
})

/** The same seed always gives the same scenario. */
export const scenarioOf = (seed: number) => fc.sample(scenario, { seed, numRuns: 1, unbiased: true })[0]
