/** The `daemon` command. */
import { prepareSocket, startDaemon, tellDaemon } from "../daemon/control.ts";
import { type DaemonStatus, identityOf } from "../daemon/protocol.ts";
import { readSettings } from "../host/settings.ts";
import { printable, toJson } from "../report/escape.ts";
import { InputError } from "../workspace/errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Invocation, onlyWorkDir } from "./command.ts";
import { writeAll } from "./stdio.ts";
import { isNoProject, openWorkDir } from "./work_dir.ts";

async function serve(workspace: Workspace, idleSeconds: number): Promise<void> {
  const socket = prepareSocket(workspace.root, readSettings());
  const [{ Daemon }, { Resident }] = await Promise.all([
    import("../daemon/server.ts"),
    import("../resident/resident.ts"),
  ]);
  const resident = new Resident(workspace);
  const daemon = new Daemon(resident, { socket, idleSeconds, needsName: isNoProject(workspace.root) });
  // This is asked last of all, so that the slower of two starts seldom displaces the other.
  const { settings } = resident.index;
  const rival = await tellDaemon(workspace.root, settings, "status");
  if (rival?.identity === identityOf(settings)) {
    throw new InputError(`a daemon is running already, as process ${rival.pid}`);
  }
  await daemon.serve();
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
  if (action === "run") return serve(workspace, idle).then(() => 0);

  const settings = readSettings();
  const status = action === "start"
    ? await startDaemon(workspace.root, settings, idle)
    : await tellDaemon(workspace.root, settings, action as "status" | "stop");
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
