import type { EffectNode } from '../effect/effect-node.js'
import { isQueryNode } from '../query/query-node.js'
import type { Runtime } from '../store/runtime.js'
import { type NodeTask, TASK } from '../store/topics.js'

function followTasks(runtime: Runtime): Set<NodeTask> {
  const tasks = new Set<NodeTask>()
  for (const node of runtime._nodes.values()) {
    if (isQueryNode(node)) for (const { _run: run } of node._handlesOf()) run && tasks.add(run)
    else for (const call of (node as Partial<EffectNode>)._tracker?._unsettled() ?? []) tasks.add(call)
  }
  runtime._events._on(TASK, (task, milestone) => {
    if (milestone === 'create' || milestone === 'start') tasks.add(task)
    else if (milestone !== 'retry' && milestone !== 'progress') tasks.delete(task)
  })
  return tasks
}

/** The store's runs and calls that have not ended, kept up to date from the first time that it is asked. */
export const unfinishedTasks = (runtime: Runtime): ReadonlySet<NodeTask> =>
  runtime._feature('tasks', followTasks)
