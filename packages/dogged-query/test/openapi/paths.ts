export interface Dog {
  id: number
  name: string
}

interface Reply<Body> {
  headers: Record<string, unknown>
  content: { 'application/json': Body }
}

interface NoParameters {
  query?: never
  header?: never
  path?: never
  cookie?: never
}

type ById = Omit<NoParameters, 'path'> & { path: { id: number } }

interface Empty {
  headers: Record<string, unknown>
  content?: never
}

/** A kennel's API, in the form that openapi-typescript writes. */
export interface Paths {
  '/dogs': {
    parameters: NoParameters
    get: {
      parameters: Omit<NoParameters, 'query'> & { query?: { breed?: string } }
      requestBody?: never
      responses: { 200: Reply<Dog[]> }
    }
    post: {
      parameters: NoParameters
      requestBody: { content: { 'application/json': { name: string } } }
      responses: { 201: Reply<Dog>; 422: Reply<{ message: string }> }
    }
    delete?: never
  }
  '/dogs/{id}': {
    parameters: NoParameters
    get: { parameters: ById; requestBody?: never; responses: { 200: Reply<Dog>; 404: Empty } }
    post?: never
    delete: { parameters: ById; requestBody?: never; responses: { 204: Empty } }
  }
  '/bell': {
    parameters: NoParameters
    get?: never
    post: { parameters: NoParameters; requestBody?: never; responses: { 204: Empty } }
  }
}
