import type { ReactNode } from 'react'
import { AdmitForm } from './admit-form'
import { DogDetail } from './dog-detail'
import { DogList } from './dog-list'
import { OfflineBanner } from './offline-banner'
import { useKennel } from './store'
import './kennel.css'

export function KennelPage(): ReactNode {
  const selectedId = useKennel((state) => state.selectedId)

  return (
    <main className="kennel">
      <OfflineBanner />
      {selectedId === undefined ? <AdmitForm /> : <DogDetail key={selectedId} id={selectedId} />}
      <DogList />
    </main>
  )
}
