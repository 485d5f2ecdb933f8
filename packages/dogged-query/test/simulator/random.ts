/** Something to draw, with how often it comes. */
export type Weighted<Item> = [weight: number, draw: () => Item]

/** A seeded source of choices: a counter, passed through the 32-bit finaliser of MurmurHash3. */
export class Random {
  private counter = 0

  constructor(...seeds: number[]) {
    for (const seed of seeds) this.counter = this.next() ^ seed
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below = (limit: number) => Math.floor((this.next() / 2 ** 32) * limit)

  oneOf = <Item>(...items: readonly Item[]) => items[this.below(items.length)]

  weighted<Item>(choices: Weighted<Item>[]): Item {
    let left = this.below(choices.reduce((sum, [weight]) => sum + weight, 0))
    return choices.find(([weight]) => {
      left -= weight
      return left < 0
    })[1]()
  }

  private next(): number {
    this.counter = (this.counter + 0x9e3779b9) | 0
    let bits = Math.imul(this.counter ^ (this.counter >>> 16), 0x85ebca6b)
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
    return (bits ^ (bits >>> 16)) >>> 0
  }
}
