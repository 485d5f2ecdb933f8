const MAX_PHOTO_MEGABYTES = 10

export const PHOTO_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/gif']

/** Why a file cannot be a photo, if so. The page asks before it queues a write, and the server asks again. */
export function objectionTo({ type, size }: Blob): string | undefined {
  if (!PHOTO_TYPES.includes(type)) return 'must be a JPEG, PNG, WebP or GIF'
  if (size === 0) return 'is empty'
  if (size > MAX_PHOTO_MEGABYTES * 1_000_000) return `must be at most ${MAX_PHOTO_MEGABYTES} MB`
  return undefined
}
