import type { Page } from './page.js'

interface Claim {
  page: Page
  name: string
  /** Called when it reaches the head of its name's queue. */
  grant(): void
  isGranted?: boolean
}

/** Exclusive Web Locks. A frozen page is granted one like any other, and keeps it. */
export class Locks {
  claims: Claim[] = []

  managerFor = (page: Page) => ({
    query: () => {
      const held = this.claims.filter((claim) => claim.isGranted).map(({ name }) => ({ name }))
      return new Promise((resolve) => page.post(() => resolve({ held })))
    },
    request: (name: string, { signal, ifAvailable }, hold: (lock: object | null) => unknown) =>
      new Promise((resolve, reject) => {
        const use = async (lock: object | null) => {
          try {
            if (signal?.aborted) throw signal.reason
            resolve(await hold(lock))
          } catch (error) {
            reject(error)
          }
          this.drop((other) => other === claim)
        }
        const claim: Claim = { page, name, grant: () => page.post(() => use({ name })) }
        if (signal?.aborted) return reject(signal.reason)
        if (ifAvailable && this.claims.some((other) => other.name === name)) return page.post(() => use(null))
        signal?.addEventListener('abort', () => {
          if (claim.isGranted) return
          this.drop((other) => other === claim)
          reject(signal.reason)
        })
        this.claims.push(claim)
        this.grantHeads()
      }),
  })

  drop(isDropped: (claim: Claim) => boolean) {
    this.claims = this.claims.filter((claim) => !isDropped(claim))
    this.grantHeads()
  }

  private grantHeads() {
    for (const claim of this.claims) {
      if (claim.isGranted || this.claims.find(({ name }) => name === claim.name) !== claim) continue
      claim.isGranted = true
      claim.grant()
    }
  }
}
