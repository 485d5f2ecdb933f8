import type { OutageResult } from './outage/run'
import type { Overheads } from './overheads/run'
import type { RatioResult, RecordsResult } from './records/run'
import type { ScaleResults } from './scale/run'
import type { FeatureResult, SizeResult } from './size/measure'
import type { SpeedResult } from './speed/run'
import type { TypeCheck } from './types/run'

/** All that one run measured. A section that was left out is empty. */
export interface Results {
  size: SizeResult[]
  features: FeatureResult[]
  speed: SpeedResult[]
  overheads: Overheads | undefined
  records: RecordsResult[]
  recordRatios: RatioResult[]
  outage: OutageResult[]
  scale: ScaleResults | undefined
  types: TypeCheck[]
}
