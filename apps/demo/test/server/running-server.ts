import getPort from 'get-port'
import { onTestFinished } from 'vitest'
import { HOST, urlOf } from '../../server/addresses'
import { startServer } from '../../server/start-server'

export async function runServer(random?: () => number) {
  const ports = { api: await getPort({ host: HOST }), control: await getPort({ host: HOST }) }
  onTestFinished(await startServer(ports, random))

  const get = (path, init?) => fetch(urlOf(ports.api) + path, init)
  const putFault = (fault) =>
    fetch(`${urlOf(ports.control)}/fault`, { method: 'PUT', body: JSON.stringify(fault) })

  return {
    ports,
    get,
    putFault,
    read: async (path) => (await get(path)).json(),
    post: (path, json, key?) =>
      get(path, {
        method: 'POST',
        body: JSON.stringify(json),
        headers: key ? { 'Idempotency-Key': key } : {},
      }),
    report: async () => (await fetch(`${urlOf(ports.control)}/report`)).json(),
    async statuses(count) {
      const seen = []
      while (seen.length < count) seen.push((await get('/health')).status)
      return seen
    },
  }
}
