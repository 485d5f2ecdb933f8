import { type RefObject, useEffect, useRef } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { links } from '../route'
import { useApp } from '../store'

/**
 * A change of route, by a link or by Back, may remove what had the focus. That then goes to the card of the dog that
 * was open, or else to the element that is given this ref.
 */
export function useFocusAfterRoute(): RefObject<HTMLElement | null> {
  const route = useApp(useShallow(({ page, selectedId }) => ({ page, selectedId })))
  const lastRoute = useRef(route)
  const main = useRef<HTMLElement>(null)

  useEffect(() => {
    const left = lastRoute.current
    lastRoute.current = route
    if (left === route || document.activeElement !== document.body) return
    const card =
      left.selectedId &&
      document.querySelector<HTMLElement>(`.dog-list a[href="${links.dog(left.selectedId)}"]`)
    const target = card || main.current
    target?.focus()
  }, [route])

  return main
}
