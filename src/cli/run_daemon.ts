/** The `daemon` command. */
import { controlDaemon, prepareSocket, startDaemon } from "../daemon/control.ts";
import { type DaemonStatus, identityOf } from "../daemon/protocol.ts";
import { readSettings } from "../host/settings.ts";
import { fitsAddress } from "../host/socket.ts";
import { printable, toJson } from "../workspace/escape.ts";
import { sandboxState } from "../sandbox/start.ts";
import { type Invocation, onlyWorkDir } from "./command.ts";
import { runInSandbox } from "./run_in_sandbox.ts";
import { writeAll } from "./stdio.ts";
import { isHomeOrDiskRoot, openWorkDir } from "./work_dir.ts";

async function serve(root: string, idleSeconds: number): Promise<number> {
  const run = (): Promise<number> =>
    runInSandbox(() => {
      const settings = readSettings();
      const socket = prepareSocket(root, settings);
      const options = {
        socket,
        identity: identityOf(settings),
        idleSeconds,
        needsExplicitWorkDir: isHomeOrDiskRoot(root),
      };
      return { job: { kind: "daemon", root, options }, needs: { roots: [root], cache: true, socket } };
    });
  const socket = prepareSocket(root, readSettings());
  if (fitsAddress(socket) || sandboxState() !== "ready") return run();
  return (await import("../sandbox/short_cache.ts")).withShortCache(socket, run);
}

function describe({ pid, workDir, version, freshness, queries }: DaemonStatus, isUsable: boolean): string[] {
  return [
    `daemon ${version} is running for ${workDir} as process ${pid}`,
    `${freshness}; queries so far: ${queries}`,
    ...isUsable ? [] : ["it is not used, since its build or git settings differ; fastcontext daemon start replaces it"],
  ];
}

export async function runDaemon({ args, workDirs }: Invocation, defaultIdleSeconds: number): Promise<number> {
  const { action, json, idle = defaultIdleSeconds } = args as { action: string; json?: boolean; idle?: number };
  const workspace = openWorkDir(onlyWorkDir(workDirs));
  if (action === "run") return serve(workspace.root, idle);

  const settings = readSettings();
  const status = action === "start"
    ? await startDaemon(workspace.root, settings, idle)
    : await controlDaemon(workspace.root, settings, action as "status" | "stop");
  let value: object = { running: false };
  let lines = [`no daemon is running for ${workspace.root}`];
  if (status && action === "stop") lines = [`stopped the daemon for ${workspace.root}`];
  else if (status) {
    const { identity, ...shown } = status;
    const usable = identity === identityOf(settings);
    value = { running: true, usable, ...shown };
    lines = describe(status, usable);
  }
  writeAll("stdout", json ? toJson(value) : lines.map((line) => `${printable(line)}\n`).join(""));
  return status || action === "stop" ? 0 : 1;
}
