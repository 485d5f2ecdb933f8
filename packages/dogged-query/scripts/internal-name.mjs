/** Properties such as `_entries` are internal: the build shortens them. `__trigger` is public. */
export const INTERNAL_NAME = /^_[a-z]/
