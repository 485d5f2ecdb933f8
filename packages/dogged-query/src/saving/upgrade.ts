import { Ledger } from '../ledger/ledger.js'
import { oldFormsOf } from '../persist/old-forms.js'
import { warn } from '../platform/errors.js'
import { toCarried } from '../query/carry.js'
import { savedReading } from '../query/saved-entries.js'
import type { Runtime } from '../store/runtime.js'
import { readSavedForm } from '../store/saved-form.js'
import type { Parcel } from './archive.js'

/** The entries that an earlier release left in `persist`'s item, as this owner's. */
export function oldParcels(runtime: Runtime, owner: string): Parcel[] {
  const now = runtime._clock._tick()
  const parcels: Parcel[] = []
  for (const [field, form] of Object.entries(oldFormsOf(runtime)._byField ?? {})) {
    const entries = readSavedForm(form)
    if (!entries) warn(`ignored what was saved for "${field}": not a saved form of version 1`)
    for (const saved of entries ?? []) {
      // A tab of that release may have written them back after a logout.
      if (saved.updatedAt < runtime._session._since) continue
      const ledger = new Ledger()
      ledger._merge(savedReading(saved, 'storage', now, Date.now() - saved.updatedAt))
      parcels.push({ _address: [owner, field, saved.key], _carried: toCarried(ledger) })
    }
  }
  return parcels
}
