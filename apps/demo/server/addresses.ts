export const HOST = '127.0.0.1'

/** The control port is separate so that it still answers when the API's port is closed or clogged. */
export interface Ports {
  api: number
  control: number
}

export const DEFAULT_PORTS: Ports = { api: 8787, control: 8788 }

export function urlOf(port: number): string {
  return `http://${HOST}:${port}`
}
