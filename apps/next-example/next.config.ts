import type { NextConfig } from 'next'

export default {
  cacheComponents: true,
  partialPrefetching: true,
  // Without these, `next dev` writes a file of its own into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false },
} satisfies NextConfig
