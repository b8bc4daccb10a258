/** The `mcp` command. */
import { host } from "../host/mod.ts";
import type { McpSettings, Roots } from "../mcp/settings.ts";
import type { Needs } from "../sandbox/grants.ts";
import { jobService, type Link, openChannel, SERVICE_VARIABLE } from "../sandbox/service.ts";
import { InputError } from "../workspace/errors.ts";
import type { Invocation } from "./command.ts";
import { httpSettingsOf, readToken } from "./http_options.ts";
import { needsOfAgent, runInSandbox } from "./run_in_sandbox.ts";
import { openWorkDirs } from "./work_dir.ts";

function settingsOf({ args, workDirs }: Invocation): McpSettings {
  const allowedHosts = args.allowHost as string[] | undefined;
  if (args.http === undefined && allowedHosts) throw new InputError("--allow-host needs --http");
  const http = args.http === undefined ? undefined : httpSettingsOf(args.http as string, allowedHosts ?? []);
  if (http) readToken();
  const roots: Roots = [...openWorkDirs(workDirs)].map(([alias, { root }]) => [alias, root]);
  // Other worktrees on a shared server are not what its clients work in, and are not theirs to read.
  return { roots, withAgent: args.agent === true, withWorktrees: !http && !args.noWorktrees, http };
}

async function needsOf({ roots, withAgent, http }: McpSettings): Promise<Needs> {
  if (http) return { roots: [], cache: false, listen: `${http.host}:${http.port}` };
  return { roots: roots.map(([, root]) => root), cache: true, ...withAgent && await needsOfAgent() };
}

export async function runMcp(invocation: Invocation): Promise<number> {
  const settings = settingsOf(invocation);
  const loadDispatcher = () => import("../mcp/forward/dispatcher.ts");
  if (host.env(SERVICE_VARIABLE)) {
    const { runServiceProcess } = await import("../sandbox/service_process.ts");
    const { dispatchCalls } = await loadDispatcher();
    return runServiceProcess((link) => dispatchCalls(link, settings));
  }

  // A port keeps its messages until it has a listener, so none is lost while the code loads.
  const service = async (link: Link): Promise<void> => (await loadDispatcher()).dispatchCalls(link, settings);
  const forwardsCalls = settings.http !== undefined || settings.withWorktrees;
  jobService.connect = () => openChannel(service);
  return runInSandbox(async () => ({
    job: { kind: "mcp", ...settings },
    needs: { ...await needsOf(settings), service: forwardsCalls ? service : undefined },
  }));
}
