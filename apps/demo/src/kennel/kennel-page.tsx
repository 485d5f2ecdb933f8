import type { ReactNode } from 'react'
import { useApp } from '../store'
import { AdmitForm } from './admit/admit-form'
import { UndoList } from './delete/undo-list'
import { DogDetail } from './detail/dog-detail'
import { dogRecords } from './dog-records'
import { DogList } from './list/dog-list'
import { OfflineBanner } from './network/offline-banner'
import { usePulse } from './network/use-pulse'
import { FailureList } from './outbox/failure-list'
import './kennel.css'

export function KennelPage(): ReactNode {
  const selectedId = useApp((state) => state.selectedId)
  // It stays the same when a new dog gets its number, so the panel keeps the focus.
  const key = useApp((state) => (selectedId === undefined ? undefined : dogRecords(state).at(selectedId).key))
  usePulse()

  return (
    <div className="kennel">
      {selectedId === undefined ? <AdmitForm /> : <DogDetail key={key} id={selectedId} />}
      <DogList />
      {/* They come and go beneath the list, where they move nothing. */}
      <div className="notices">
        <OfflineBanner />
        <UndoList />
        <FailureList />
      </div>
    </div>
  )
}
