packages:
  - packages/*
  - apps/*

verifyDepsBeforeRun: install

allowBuilds:
  esbuild: true
  sharp: false
