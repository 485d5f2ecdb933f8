import { execFile } from 'node:child_process'

/** Runs a program and resolves with what it printed. A failure rejects with all of its output. */
export function run(directory: string, program: string, ...args: string[]): Promise<string> {
  // Vitest sets NODE_ENV for itself, and a user's shell has none.
  const env = { ...process.env, NODE_ENV: undefined }
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd: directory, env, timeout: 300_000 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`))
      else resolve(stdout)
    })
  })
}
