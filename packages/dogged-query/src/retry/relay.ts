import { type Reason, Task, type TaskPolicy } from './task.js'

/** A task that makes the request for others. They show its progress, and it ends when the last has left. */
export class Relay extends Task {
  readonly _members: Set<Task>

  constructor(policy: TaskPolicy, reason: Reason, members: Iterable<Task>) {
    super(policy, reason)
    this._members = new Set(members)
  }

  _isCurrent(): boolean {
    for (const member of this._members) if (member._isCurrent()) return true
    return false
  }

  override _standsFor(): object {
    const [first] = this._members
    return first ?? this
  }

  _add(member: Task): void {
    this._members.add(member)
  }

  _remove(member: Task, reason: Error): void {
    if (this._members.delete(member) && !this._members.size) this._interrupt(reason)
  }

  protected _onProgress(isRetry?: boolean): void {
    const progress = { _failure: undefined, _blockedBy: undefined, ...this._progress }
    for (const member of this._members) if (member._isCurrent()) member._report(progress, isRetry)
  }
}
