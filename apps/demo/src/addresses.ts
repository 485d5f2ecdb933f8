// Both are filled in by scripts/page-server.ts.
export const API_URL: string = import.meta.env.API_URL
export const CONTROL_URL: string = import.meta.env.CONTROL_URL
