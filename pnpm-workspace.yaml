packages:
  - packages/*
  - apps/*

verifyDepsBeforeRun: install

allowBuilds:
  esbuild: true
  sharp: false

permissions:
  "@reduxjs/toolkit":
    skills: false
  "@trpc/client":
    skills: false
  "@trpc/server":
    skills: false
