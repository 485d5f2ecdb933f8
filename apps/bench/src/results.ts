import type { OutageResult } from './outage/run'
import type { ScaleResults } from './scale/run'
import type { SizeResult } from './size/measure'
import type { SpeedResult } from './speed/run'

/** All that one run measured. A section that was left out is empty. */
export interface Results {
  size: SizeResult[]
  speed: SpeedResult[]
  outage: OutageResult[]
  scale: ScaleResults | undefined
}
