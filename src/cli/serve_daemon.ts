/** The job of `daemon run`. */
import { controlDaemon } from "../daemon/control.ts";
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
  // This check comes as late as possible, so that of two daemons that start at once the slower seldom replaces the
  // faster.
  const running = await controlDaemon(root, resident.index.settings, "status");
  if (running?.identity === options.identity) {
    throw new InputError(`a daemon is running already, as process ${running.pid}`);
  }
  await daemon.serve();
}
