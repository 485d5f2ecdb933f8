import { BREEDS, type Dog } from '../protocol/dogs'
import { TOY_KINDS, type Toy } from '../protocol/toys'

const NAMES = `Biscuit Waffles Juniper Pickle Maple Otto Noodle Hazel Ziggy Pepper Mochi Bramble Clover Rufus
  Olive Gizmo Pretzel Luna Barnaby Tofu Nutmeg Scout Dumpling Willow Banjo Fig Marble Comet Pudding Moss
  Truffle Indy Sprout Winnie Bagel Echo Peanut Rocket Toffee Fern Gus Poppy Nacho Sable Turnip Yuki Doodle`.split(
  /\s+/,
)

const PASTS = [
  'Was found asleep in a bakery',
  'Failed sheepdog school with honours',
  'Rode the number 9 bus here alone',
  'Retired from a lighthouse',
  'Once won a staring contest with a goose',
  'Came with a suitcase full of socks',
  'Dug in under the fence',
]

const HABITS = [
  'brings the ball back on the sixth try.',
  'waits by the door for twice as long each time.',
  'checks the food bowl every three seconds.',
  'has never given up on a squirrel.',
  'buries everything exactly once.',
  'believes that every parcel is a present.',
  'snores in long, regular intervals.',
  'will sit, eventually.',
  'keeps the last good stick until a better one arrives.',
]

const RESIDENT_COUNT = 400

function pick<Item>(items: readonly Item[], index: number): Item {
  return items[index % items.length] as Item
}

/** A dog's details follow from its id, so that a restarted server has the same residents. */
export function imagineDog(id: number): Dog {
  return {
    id,
    name: pick(NAMES, id),
    breed: pick(BREEDS, id * 3),
    age: 1 + ((id * 5) % 13),
    story: `${pick(PASTS, id)}, and ${pick(HABITS, id)}`,
    look: id,
    treats: 0,
    photo: null,
    notes: [],
  }
}

export function imagineToy(dogId: number): Toy {
  return { dogId, kind: pick(TOY_KINDS, dogId + Math.floor(dogId / 5)) }
}

export function firstResidents(): Dog[] {
  return Array.from({ length: RESIDENT_COUNT }, (_, index) => imagineDog(index + 1))
}
