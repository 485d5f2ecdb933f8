export type { Register, RegisteredError, RegisteredState } from '../platform/register.js'
