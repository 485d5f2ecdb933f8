import type { ReactNode } from 'react'

/** The link is a plain one, which loads a new page with a new store. */
export function UserChanged(): ReactNode {
  return (
    <p role="alert">
      Another user has signed in, so this page can no longer load or save.{' '}
      <a href="/">Continue as that user</a>
    </p>
  )
}
