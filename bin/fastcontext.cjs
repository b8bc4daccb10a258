#!/usr/bin/env node
/** The npm package's command. It runs the bundle, and passes signals and the exit status between it and the caller. */
const { spawn } = require("node:child_process");
const process = require("node:process");
const { denoCommand, explainFailure } = require("./deno.cjs");

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function fail(error) {
  console.error(`fastcontext: ${explainFailure(error)}`);
  process.exit(2);
}

try {
  const args = [`--flagged=${process.pid}`, ...process.argv.slice(2)];
  const child = spawn(...denoCommand("fastcontext.js", args, { stdio: "inherit" }));
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  child.on("error", fail).on("exit", (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
} catch (error) {
  fail(error);
}
