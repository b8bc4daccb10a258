#!/usr/bin/env node
/** The npm package's command. It runs the bundle on the Deno of Deno's own npm package. */
const { spawn } = require("node:child_process");
const { join } = require("node:path");
const process = require("node:process");

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const { arch, platform } = process;
const RUNTIME = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;

function fail({ message }) {
  console.error(`fastcontext: cannot start Deno from the package ${RUNTIME}: ${message.split("\n")[0]}`);
  process.exit(2);
}

/** The package for this system holds the program itself, so no install script is needed. */
function findDeno() {
  try {
    return require.resolve(`${RUNTIME}/deno${platform === "win32" ? ".exe" : ""}`);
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
