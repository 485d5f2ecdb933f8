import type { ReactNode } from 'react'

export default function NotFound(): ReactNode {
  return <h1>There is no such dog or page</h1>
}
