import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

const useDrafts = create<Record<string, string>>()(
  persist(() => ({}), { name: 'kennel-drafts', storage: createJSONStorage(() => sessionStorage) }),
)

/** Like `useState`, but what was typed is still there after a visit to another page, or a reload. */
export function useDraft<Text extends string = string>(
  name: string,
  initial: NoInfer<Text>,
): [Text, (text: Text) => void] {
  const text = useDrafts((drafts) => (drafts[name] as Text | undefined) ?? initial)
  return [text, (typed) => useDrafts.setState({ [name]: typed })]
}
