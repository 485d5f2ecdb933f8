import type { Topic } from '../store/emitter.js'
import type { HeldRecord } from './record.js'
import type { Word } from './word.js'

/** A word has changed these fields of a record, or without them, has removed it. */
export const RECORD: Topic<(record: HeldRecord, word: Word, names?: readonly string[]) => void> = 'record'

/** Only the server knows what a record has been since `at`. */
export const RECORD_IN_DOUBT: Topic<(record: HeldRecord, at: number) => void> = 'record-in-doubt'
