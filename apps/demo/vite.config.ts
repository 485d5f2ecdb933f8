import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [react()],
  resolve: {
    // The paths point at the library's source, so the demo starts with no build and follows edits to it.
    tsconfigPaths: true,
    dedupe: ['react', 'react-dom', 'zustand'],
  },
})
