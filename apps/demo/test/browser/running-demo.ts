import getPort from 'get-port'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { killApiProcess, startApiProcess } from '../../scripts/api-process'
import { startPageServer } from '../../scripts/page-server'
import { HOST, urlOf } from '../../server/addresses'
import { collectComplaints, launchChromium } from './chromium'

/**
 * One page server and browser for the file. The returned function gives a test its own API process and
 * browser profile, and fails that test if any of its tabs complains on the console.
 */
export function setUpDemo() {
  let ports: { api: number; control: number }
  let pageServer: Awaited<ReturnType<typeof startPageServer>>
  let browser: Awaited<ReturnType<typeof launchChromium>>

  beforeAll(async () => {
    ports = { api: await getPort({ host: HOST }), control: await getPort({ host: HOST }) }
    pageServer = await startPageServer(ports, { port: await getPort({ host: HOST }), watch: null })
    browser = await launchChromium()
  })

  afterAll(async () => {
    await browser?.close()
    await pageServer?.close()
  })

  return async function runDemo(contextOptions = {}) {
    let api = await startApiProcess(ports, 'ignore')
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...contextOptions })
    context.setDefaultTimeout(45_000)
    const complaints = collectComplaints(context)
    const requests = []
    context.on('request', (request) => {
      if (request.url().startsWith(urlOf(ports.api))) requests.push(request)
    })

    onTestFinished(async () => {
      await context.close()
      await killApiProcess(api)
      expect(complaints).toEqual([])
    })

    return {
      context,
      requestsTo: (path) => requests.filter((request) => new URL(request.url()).pathname === path),
      async openTab(hash = '') {
        const page = await context.newPage()
        await page.goto(pageServer.resolvedUrls.local[0] + hash)
        return page
      },
      setFault: (fault) =>
        fetch(`${urlOf(ports.control)}/fault`, { method: 'PUT', body: JSON.stringify(fault) }),
      report: async () => (await fetch(`${urlOf(ports.control)}/report`)).json(),
      read: async (path) => (await fetch(urlOf(ports.api) + path)).json(),
      killServer: () => killApiProcess(api),
      async restartServer() {
        api = await startApiProcess(ports, 'ignore')
      },
    }
  }
}
