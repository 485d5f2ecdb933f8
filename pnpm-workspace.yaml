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
