// Runs the tutorial's server by itself, for a reader who follows along.
import { BoardServer } from './server'

new BoardServer().start().then((origin) => console.log(`VITE_API=${origin}`))
