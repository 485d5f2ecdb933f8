import { format } from 'node:util'
import { onTestFinished, vi } from 'vitest'

/** Silences one console method for this test, and collects each line that it would have printed. */
export function captureConsole(method: 'warn' | 'error') {
  const lines: string[] = []
  const spy = vi.spyOn(console, method).mockImplementation((...parts) => {
    lines.push(format(...parts))
  })
  onTestFinished(() => spy.mockRestore())
  return lines
}
