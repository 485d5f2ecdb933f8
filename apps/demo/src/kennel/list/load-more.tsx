import { useQuery } from 'dogged-query/react'
import { type ReactNode, useEffect, useRef } from 'react'
import { useApp } from '../../store'
import { dogs } from './data'

/** Loads the next page when it scrolls into view, or when it is pressed. */
export function LoadMore(): ReactNode {
  const { status, hasNext, isLoadingNext, loadNext } = useQuery(useApp, dogs)
  const button = useRef<HTMLButtonElement>(null)
  // After a failure the visitor decides, or a button in view would start run after run.
  const loadsByItself = hasNext && status === 'success'

  useEffect(() => {
    if (!loadsByItself || !button.current) return
    const observer = new IntersectionObserver((sightings) => {
      if (sightings.at(-1)?.isIntersecting) loadNext()
    })
    observer.observe(button.current)
    return () => observer.disconnect()
  }, [loadsByItself, loadNext])

  if (!hasNext) return null
  return (
    // Tab skips it while it needs no press, or leaving the list would scroll to its end.
    <button
      ref={button}
      type="button"
      className="load-more"
      tabIndex={status === 'error' ? 0 : -1}
      onClick={loadNext}
    >
      {isLoadingNext ? 'Calling more dogs…' : 'More dogs'}
    </button>
  )
}
