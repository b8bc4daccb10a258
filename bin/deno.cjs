/** How to start a script of the bundle on the Deno of Deno's own npm package, for the command and for the Node library. */
const { join } = require("node:path");
const process = require("node:process");

const { arch, platform } = process;
const RUNTIME = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
const FLAGS = ["-A", "--no-prompt", "--unstable-worker-options", "--no-config"];

/** Node's report is slow to make, so this is asked only after a failure. */
function lacksGlibc() {
  return platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
}

/** Says in one line why Deno did not start. */
function explainFailure({ message }) {
  return lacksGlibc()
    ? "Deno needs the GNU C library, and this system has another, as Alpine has musl; use an image such as node:20-slim"
    : `cannot start Deno from the package ${RUNTIME}: ${message.split("\n")[0]}`;
}

/**
 * The program, arguments and options for `spawn` or `spawnSync`. The package for this system holds the program itself,
 * so no install script is needed. Throws if that package is missing.
 */
function denoCommand(script, args, options) {
  const deno = require.resolve(`${RUNTIME}/deno${platform === "win32" ? ".exe" : ""}`);
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
  return [deno, ["run", ...FLAGS, join(__dirname, "../dist", script), ...args], { env, ...options }];
}

module.exports = { denoCommand, explainFailure };
