import type { ReactNode } from 'react'
import { useApp } from '../store'
import { AdmitForm } from './admit/admit-form'
import { DogDetail } from './detail/dog-detail'
import { DogList } from './list/dog-list'
import { OfflineBanner } from './network/offline-banner'
import { usePulse } from './network/use-pulse'
import { FailureList } from './outbox/failure-list'
import './kennel.css'

export function KennelPage(): ReactNode {
  const selectedId = useApp((state) => state.selectedId)
  usePulse()

  return (
    <div className="kennel">
      <div className="notices">
        <OfflineBanner />
        <FailureList />
      </div>
      {selectedId === undefined ? <AdmitForm /> : <DogDetail key={selectedId} id={selectedId} />}
      <DogList />
    </div>
  )
}
