export function timeOfDay(at: number | Date): string {
  return new Date(at).toLocaleTimeString('en-GB')
}
