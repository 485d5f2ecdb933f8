// Runs the program named as the argument, which gets its packages through `require`.
require(`./${process.argv[2]}.cjs`)(require)
