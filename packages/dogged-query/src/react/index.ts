export { useHydrate } from './use-hydrate.js'
export { type MutationResult, useMutation } from './use-mutation.js'
export { type QueryResult, useQueries, useQuery } from './use-query.js'
export { type SuspenseResult, useSuspenseQueries, useSuspenseQuery } from './use-suspense-query.js'
