export { QueryDevtools, type QueryDevtoolsProps } from './query-devtools.js'
