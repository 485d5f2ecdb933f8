import { beforeAll, expect, inject, test } from 'vitest'
import { createConsumer, FORMATS, install } from '../src/consumer.js'
import { runReadmeExample } from '../src/readme-example.js'

let app: string

beforeAll(async () => {
  app = createConsumer(inject('scratch'))
  await install(app, inject('tarball'), 'zustand@5', 'react@19', 'react-dom@19', 'happy-dom@21')
})

test.each(FORMATS)("the README's first example sits out an outage and recovers, in %s", async (format) => {
  expect(await runReadmeExample(app, format)).toEqual({
    duringOutage: 'paused',
    after: 'Rex, Bo',
    requested: ['/dogs/collie'],
  })
})
