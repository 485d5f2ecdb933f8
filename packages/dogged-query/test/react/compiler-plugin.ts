import type { Plugin } from 'vite'

/** Runs the React Compiler over a module that is imported with `?compiled`. */
export const reactCompiler: Plugin = {
  name: 'react-compiler',
  enforce: 'pre',
  async transform(code, id) {
    if (!id.endsWith('?compiled')) return
    // Loaded here so that other test runs do not wait for it.
    const { transformAsync } = await import('@babel/core')
    const result = await transformAsync(code, {
      filename: id.replace('?compiled', ''),
      parserOpts: { plugins: ['jsx', 'typescript'] },
      // By default the compiler quietly skips a component that it cannot handle.
      plugins: [['babel-plugin-react-compiler', { panicThreshold: 'all_errors' }]],
      configFile: false,
      babelrc: false,
    })
    return result?.code
  },
}
