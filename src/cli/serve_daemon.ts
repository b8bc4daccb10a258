/** The job of `daemon run`. */
import { tellDaemon } from "../daemon/control.ts";
import { Daemon, type DaemonOptions } from "../daemon/server.ts";
import { Resident } from "../resident/resident.ts";
import { InputError } from "../workspace/errors.ts";
import { Workspace } from "../workspace/workspace.ts";

export interface DaemonJob {
  kind: "daemon";
  root: string;
  options: DaemonOptions;
}

export async function serveDaemon({ root, options }: DaemonJob): Promise<void> {
  const resident = new Resident(new Workspace(root));
  const daemon = new Daemon(resident, options);
  // This is asked last of all, so that the slower of two starts seldom displaces the other.
  const rival = await tellDaemon(root, resident.index.settings, "status");
  if (rival?.identity === options.identity) {
    throw new InputError(`a daemon is running already, as process ${rival.pid}`);
  }
  await daemon.serve();
}
