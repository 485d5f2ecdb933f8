import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Page } from './type-check.js'

const CODE_BLOCK = /^\s*```[\s\S]*?^\s*```/gm
const HEADING = /^#+ (.*)$/gm
const LINK = /\]\(([^)\s]+)\)/g
const HAS_SCHEME = /^[a-z]+:/

/** GitHub's rule: lower case, no punctuation but `-` and `_`, and a hyphen for each space. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

function anchorsIn(markdown: string): string[] {
  return [...markdown.replace(CODE_BLOCK, '').matchAll(HEADING)].map(([, heading = '']) => anchorOf(heading))
}

/** Describes each link of the page, which lies under `root`, to a file or a heading that does not exist. */
export function brokenLinks({ name, markdown }: Page, root: string): string[] {
  const links = [...markdown.replace(CODE_BLOCK, '').matchAll(LINK)].map(([, link = '']) => link)
  return links.flatMap((link) => {
    if (HAS_SCHEME.test(link)) return []
    const [file = '', anchor] = link.split('#')
    const path = resolve(root, dirname(name), file)
    if (file && !existsSync(path)) return `${name}: ${link} leads to no file.`
    if (anchor && !anchorsIn(file ? readFileSync(path, 'utf8') : markdown).includes(anchor)) {
      return `${name}: ${link} leads to no heading.`
    }
    return []
  })
}
