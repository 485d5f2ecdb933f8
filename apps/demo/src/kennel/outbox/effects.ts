import { bindFields, type Effect } from 'dogged-query'
import { type AppState, useApp } from '../../store'
import { admitDog } from '../admit/data'
import { deleteDog } from '../delete/data'
import { addPhoto, editDog } from '../detail/data'
import type { Write } from './writes'

const EFFECTS = { admission: admitDog, edit: editDog, upload: addPhoto, deletion: deleteDog }

// Now rather than on first use, so that the calls that were stored before a reload resume.
bindFields(useApp, ...Object.values(EFFECTS))

/** The effect that sends this kind of write. */
export function effectFor(kind: Write['kind'], state: AppState): Effect<AppState, Write> {
  return EFFECTS[kind](state)
}

export function allEffects(state: AppState): Effect<AppState, Write>[] {
  return Object.values(EFFECTS).map((effect) => effect(state))
}
