/** Spaces, controls, characters of no width, and the Braille cell with no dots. */
const INVISIBLE = /^[\p{White_Space}\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]*$/u

/** Whether there is nothing to see. The page asks before it queues a write, and the server asks again. */
export function isBlank(text: string): boolean {
  return INVISIBLE.test(text)
}
