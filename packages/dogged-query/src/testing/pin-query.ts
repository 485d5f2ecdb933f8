import { ignore } from '../platform/errors.js'
import { setValue } from '../query/edits.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import type { QueryNode } from '../query/query-node.js'
import type { Preset } from './preset.js'

/** Makes the query show `pinned` now. */
function show(handle: QueryHandle, pinned: Preset<unknown>): void {
  const { _runtime: runtime } = handle._node
  if (runtime._isDisposed) return
  if ('value' in pinned) {
    setValue(handle, pinned.value, false)
  } else if ('error' in pinned) {
    handle._end()
    handle._noteFailure(pinned.error, false)
  } else if (!handle._run) handle._readUntil(handle._start('user')._promise)
}

function pinnedLoader(inner: Loader, handle: QueryHandle, pinned: Preset<unknown>): Loader {
  const stay = async (): Promise<unknown> => handle._entry._shown
  return {
    _policy: {},
    _methods: Object.fromEntries(Object.keys(inner._methods ?? {}).map((name) => [name, stay])),
    _describe: inner._describe?.bind(inner),
    _isDue: () => 'status' in pinned,
    _isQuiet: () => 'value' in pinned,
    async _load(run) {
      if ('error' in pinned) throw pinned.error
      if ('status' in pinned) await run._waitFor(() => ({}))
      return { _store: ignore }
    },
    _notice(notice) {
      const isStillPinned = (): boolean => handle._loader._load === this._load
      if (notice !== 'key' && !('status' in pinned && !handle._run)) return
      handle._node._runtime._scheduler._defer(() => isStillPinned() && show(handle, pinned))
    },
  }
}

/** Has `node` ask its presets for a loader first, and gives those presets by the id of their handles. */
function presetsOf(node: QueryNode): [Map<string, Preset<unknown>>, QueryNode['_spec']] {
  return node._runtime._feature(`presets ${node._name}`, () => {
    const presets = new Map<string, Preset<unknown>>()
    const { _spec: spec } = node
    const createLoader = (handle: QueryHandle): Loader => {
      const pinned = presets.get(handle._id)
      const inner = spec._createLoader(handle)
      return pinned ? pinnedLoader(inner, handle, pinned) : inner
    }
    // A family's other keys still need its dependencies.
    const alone = node._kind === 'query' && {
      _deps: undefined,
      _options: { ...spec._options, enabled: undefined },
    }
    return [presets, { ...spec, ...alone, _createLoader: createLoader }]
  })
}

export function pinQuery(handle: QueryHandle, pinned: Preset<unknown>): void {
  const { _node: node } = handle
  const [presets, spec] = presetsOf(node)
  presets.set(handle._id, pinned)
  node._redefine(spec)
  node._runtime._scheduler._prepare()
  // An observer keeps a family's entry from being collected.
  handle._observe({ _onChange: ignore })
  node._reset(false, handle)
  show(handle, pinned)
  node._runtime._flush()
}
