import { type ReactNode, useEffect, useRef } from 'react'
import { API_URL } from '../addresses'
import { api, useApp } from '../store'

/** One element shows the file and then the server's copy, so the first stays up until the second has loaded. */
export function Photo({ photo }: { photo: string | Blob }): ReactNode {
  const isOnline = useApp((state) => api(state).isOnline)
  const image = useRef<HTMLImageElement>(null)

  // biome-ignore lint/correctness/useExhaustiveDependencies: a photo that failed to load is tried again after an outage
  useEffect(() => {
    const url = typeof photo === 'string' ? API_URL + photo : URL.createObjectURL(photo)
    image.current?.setAttribute('src', url)
    return () => URL.revokeObjectURL(url)
  }, [photo, isOnline])

  return (
    <img
      ref={image}
      alt=""
      onLoad={(event) => event.currentTarget.toggleAttribute('hidden', false)}
      onError={(event) => event.currentTarget.toggleAttribute('hidden', true)}
    />
  )
}
