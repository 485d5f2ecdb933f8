import type { NextConfig } from 'next'

// Without these, `next dev` writes a file of its own into the checkout.
export default { agentRules: false, experimental: { agentUpgrade: false } } satisfies NextConfig
