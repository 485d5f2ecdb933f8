import getPort, { portNumbers } from 'get-port'
import { preview } from 'vite'
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest'
import { killApiProcess, startApiProcess } from '../../scripts/api-process'
import { HOST, urlOf } from '../../server/addresses'
import { startServer } from '../../server/start-server'
import { collectComplaints, launchBrowser } from './browsers'

/** From this worker's own range, below those that the system hands out, so that nothing takes it during an outage. */
function freePort() {
  const first = 21_000 + 200 * Number(process.env.VITEST_POOL_ID)
  return getPort({ host: HOST, port: portNumbers(first, first + 199) })
}

async function startOwnProcess(ports) {
  const child = await startApiProcess(ports, 'ignore')
  return () => killApiProcess(child)
}

/**
 * One page server and browser for the file. The returned function gives a test its own API server and
 * browser profile, and fails that test if any of its tabs complains on the console.
 * With `killable`, the API server is a process of its own.
 */
export function setUpDemo() {
  let pageServer: Awaited<ReturnType<typeof preview>>
  let browser: Awaited<ReturnType<typeof launchBrowser>>

  beforeAll(async () => {
    pageServer = await preview({
      configFile: false,
      build: { outDir: inject('pageDirectory') },
      preview: { host: HOST, port: await freePort() },
    })
    browser = await launchBrowser()
  })

  afterAll(async () => {
    await browser?.close()
    await pageServer?.close()
  })

  return async function runDemo({ killable = false, ...contextOptions } = {}) {
    const ports = { api: await freePort(), control: await freePort() }
    const urls = { api: urlOf(ports.api), control: urlOf(ports.control) }
    let stopServer = await (killable ? startOwnProcess(ports) : startServer(ports))
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...contextOptions })
    context.setDefaultTimeout(90_000)
    await context.addInitScript((serverUrls) => Object.assign(window, { serverUrls }), urls)
    const complaints = collectComplaints(context)
    const requests = []
    context.on('request', (request) => {
      if (request.url().startsWith(urls.api)) requests.push(request)
    })

    const requestsTo = (path) =>
      requests.filter((request) => request.method() !== 'OPTIONS' && new URL(request.url()).pathname === path)

    onTestFinished(async () => {
      await context.close()
      await stopServer()
      expect(complaints).toEqual([])
    })

    return {
      context,
      requestsTo,
      readsOf: (path) => requestsTo(path).filter((request) => request.method() === 'GET'),
      async openTab(hash = '') {
        const page = await context.newPage()
        await page.goto(pageServer.resolvedUrls.local[0] + hash)
        return page
      },
      setFault: (fault) => fetch(`${urls.control}/fault`, { method: 'PUT', body: JSON.stringify(fault) }),
      report: async () => (await fetch(`${urls.control}/report`)).json(),
      read: async (path) => (await fetch(urls.api + path)).json(),
      write: (path, json) => fetch(urls.api + path, { method: 'POST', body: JSON.stringify(json) }),
      ...(killable && {
        killServer: () => stopServer(),
        async restartServer() {
          stopServer = await startOwnProcess(ports)
        },
      }),
    }
  }
}
