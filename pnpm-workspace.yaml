packages:
  - packages/*
  - apps/*

verifyDepsBeforeRun: install

allowBuilds:
  esbuild: true
  sharp: false

permissions:
  "@apollo/client":
    skills: false
  "@reduxjs/toolkit":
    skills: false
  "@trpc/client":
    skills: false
  "@trpc/server":
    skills: false
