// Runs the program named as the argument, which gets its packages through `import`.
const { default: program } = await import(`./${process.argv[2]}.cjs`)
await program((name) => import(name))
