export const PULSE_PATH = '/pulse'

export interface Pulse {
  /** In epoch ms. The server keeps its dogs in memory, so a new value means that it has forgotten every edit. */
  startedAt: number
}
