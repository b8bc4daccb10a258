#!/usr/bin/env node
/** The npm package's command. It runs the bundle on the Deno of Deno's own npm package. */
const { spawn } = require("node:child_process");
const { join } = require("node:path");
const process = require("node:process");

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function fail({ message }) {
  console.error(`fastcontext: cannot start Deno from the npm package "deno": ${message.split("\n")[0]}`);
  process.exit(2);
}

/** It works whether or not npm ran that package's install script. */
function findDeno() {
  try {
    return require("deno/install_api.cjs").runInstall();
  } catch (error) {
    fail(error);
  }
}

const flags = ["-A", "--no-prompt", "--unstable-worker-options", "--no-config"];
const program = [join(__dirname, "../dist/fastcontext.js"), `--flagged={"parent":${process.pid}}`];
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
const child = spawn(findDeno(), ["run", ...flags, ...program, ...process.argv.slice(2)], { env, stdio: "inherit" });
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on("error", fail).on("exit", (status, signal) => {
  if (!signal) process.exit(status);
  process.removeAllListeners(signal).kill(process.pid, signal);
});
