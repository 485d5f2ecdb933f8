'use client'

import type { ReactNode } from 'react'

/** For a load that a page awaits on the server, or suspends for in the browser, and that gives up. */
export default function PageError(): ReactNode {
  return <p role="alert">This page could not be loaded. Reload to try again.</p>
}
