packages:
  - packages/*
  - apps/*
  - tools/*

nodeVersion: 24.18.1

allowBuilds:
  "@google/genai": false
  esbuild: false
  koffi: false
  openclaw: false
  protobufjs: false

catalog:
  "@openai/codex": 0.177.4
  "@types/node": ^24.19.3
  "@types/ws": ^8.18.2
  fast-check: ^5.0.1
  openclaw: 2026.9.6
  tsup: ^9.0.0
  vitest: ^5.1.2
  ws: ^8.23.4
  zod: ^4.6.7

permissions:
  openclaw:
    skills: false
