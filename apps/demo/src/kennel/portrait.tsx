import type { ReactNode } from 'react'
import type { Breed, DogSummary } from '../../protocol/dogs'
import { useApp } from '../store'
import { addPhoto } from './detail/data'
import { Photo } from './photo'

const EARS = {
  floppy: 'M32 25C18 20 7 38 9 60c1 10 12 11 16 1 3-9 4-22 7-36Z',
  pointed: 'M24 44C17 32 17 18 21 9c11 2 20 9 24 18Z',
  folded: 'M38 25c-9-7-22-4-27 5 1 8 5 15 11 19 3-10 8-18 16-24Z',
  fluffy: 'M27 30a9 9 0 0 0-14 9 10 10 0 0 0-3 16 10 10 0 1 0 17 6c2-10 2-21 0-31Z',
}

const MARKINGS = {
  blaze: 'M47 24h6c0 14 3 22 9 32H38c6-10 9-18 9-32Z',
  cheeks: 'M23 58c2-16 19-24 27-6 8-18 25-10 27 6-2 15-13 23-27 23s-25-8-27-23Z',
  spots: 'M58 31a4 4 0 1 0 .1 0ZM41 29a3 3 0 1 0 .1 0ZM71 56a3 3 0 1 0 .1 0ZM30 58a2.5 2.5 0 1 0 .1 0Z',
  brows: 'M38 38a3 2 0 1 0 .1 0ZM62 38a3 2 0 1 0 .1 0Z',
  topknot: 'M38 33a8 8 0 0 1 2-15 11 11 0 0 1 20 0 8 8 0 0 1 2 15c-8 3-16 3-24 0Z',
}

interface Look {
  coat: string
  ear: string
  muzzle: string
  ears: keyof typeof EARS
  marking: keyof typeof MARKINGS
  mark: string
}

const WHITE = '#fffaf2'
const INK = '#2b211b'

const LOOKS: Record<Breed, Look> = {
  Beagle: { coat: '#d18f4b', ear: '#7c4a24', muzzle: WHITE, ears: 'floppy', marking: 'blaze', mark: WHITE },
  Collie: { coat: '#5b5552', ear: '#37322f', muzzle: WHITE, ears: 'folded', marking: 'blaze', mark: WHITE },
  Corgi: { coat: '#ea9d46', ear: '#d17f2c', muzzle: WHITE, ears: 'pointed', marking: 'blaze', mark: WHITE },
  Dachshund: {
    coat: '#8d5434',
    ear: '#5d341e',
    muzzle: '#dba36c',
    ears: 'floppy',
    marking: 'brows',
    mark: '#dba36c',
  },
  Dalmatian: {
    coat: WHITE,
    ear: '#37322f',
    muzzle: '#efe6da',
    ears: 'floppy',
    marking: 'spots',
    mark: '#37322f',
  },
  Husky: { coat: '#7d8794', ear: '#565f6b', muzzle: WHITE, ears: 'pointed', marking: 'cheeks', mark: WHITE },
  Labrador: {
    coat: '#edc77f',
    ear: '#cf9f4e',
    muzzle: '#fae8c0',
    ears: 'floppy',
    marking: 'brows',
    mark: '#fae8c0',
  },
  Poodle: {
    coat: '#f7e4d0',
    ear: '#dfb893',
    muzzle: WHITE,
    ears: 'fluffy',
    marking: 'topknot',
    mark: '#dfb893',
  },
  Pug: {
    coat: '#e3c49a',
    ear: '#463a33',
    muzzle: '#806b5d',
    ears: 'folded',
    marking: 'brows',
    mark: '#b8976c',
  },
  Shiba: {
    coat: '#dd8438',
    ear: '#bd6722',
    muzzle: WHITE,
    ears: 'pointed',
    marking: 'cheeks',
    mark: '#fdeed7',
  },
}

interface PortraitProps {
  dog: Pick<DogSummary, 'look' | 'breed' | 'treats'> & Partial<Pick<DogSummary, 'id' | 'photo'>>
}

/** The breed gives the face, the look gives the backdrop and the tilt, and a treat brings out the tongue. */
function Drawing({ dog: { look: seed, breed, treats } }: PortraitProps): ReactNode {
  const look = LOOKS[breed]
  const hue = (seed * 67) % 360
  const ears = (
    <g fill={look.ear}>
      <path d={EARS[look.ears]} />
      <path d={EARS[look.ears]} transform="matrix(-1 0 0 1 100 0)" />
    </g>
  )

  return (
    <svg viewBox="0 0 100 100" aria-hidden="true" style={{ background: `oklch(0.88 0.06 ${hue})` }}>
      <path d="M25 101c0-36 50-36 50 0Z" fill={look.coat} />
      <path d="M32 80q18 12 36 0" fill="none" stroke={`oklch(0.55 0.16 ${hue + 180})`} strokeWidth="6" />
      <g transform={`rotate(${((seed * 7) % 19) - 9} 50 60)`}>
        {look.ears === 'pointed' && ears}
        <rect x="23" y="23" width="54" height="58" rx="26" fill={look.coat} />
        <path d={MARKINGS[look.marking]} fill={look.mark} />
        {look.ears !== 'pointed' && ears}
        <ellipse cx="50" cy="66" rx="16" ry="13" fill={look.muzzle} />
        {treats > 0 && <path d="M45 69h10v8a5 5 0 0 1-10 0Z" fill="#ee7585" />}
        <path
          d="M50 62v4c-1 5-7 5-9 2m9-2c1 5 7 5 9 2"
          fill="none"
          stroke={INK}
          strokeWidth="1.8"
          strokeLinecap="round"
        />
        <path d="M44 58q6-3 12 0-1 6-6 6t-6-6Z" fill={INK} />
        {[38, 62].map((x) => (
          <g key={x}>
            <circle cx={x} cy="49" r="3.8" fill={INK} />
            <circle cx={x + 1.2} cy="47.7" r="1.2" fill="#fff" />
          </g>
        ))}
      </g>
    </svg>
  )
}

/** The drawing shows wherever there is no photo, or the photo has not loaded. */
export function Portrait({ dog }: PortraitProps): ReactNode {
  const upload = useApp((state) => addPhoto(state).pending.findLast(({ id }) => id === dog.id))
  const photo = upload?.file ?? dog.photo
  return (
    <span className="portrait">
      <Drawing dog={dog} />
      {photo && <Photo photo={photo} />}
    </span>
  )
}
