export { fromTrpc } from './from-trpc.js'
export { doggedLink } from './link.js'
export type { Trpc, TrpcOptions } from './procedure-types.js'
