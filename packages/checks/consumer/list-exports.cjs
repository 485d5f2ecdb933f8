/** `load` is `require` or `import`. Prints the names that each entry exports, as JSON. */
module.exports = async function listExports(load) {
  const { exports } = require('dogged-query/package.json')
  const names = {}
  for (const subpath of Object.keys(exports).filter((subpath) => exports[subpath].import)) {
    names[subpath] = Object.keys(await load(`dogged-query${subpath.slice(1)}`)).sort()
  }
  console.log(JSON.stringify(names))
}
