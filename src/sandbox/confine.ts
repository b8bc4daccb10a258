/** Confines the Bun binary with Landlock, and sends to its broker the few calls that the kernel then refuses. */
import { FIRST_VERSION, landlockVersion, restrictSelf } from "../host/landlock.ts";
import { host } from "../host/mod.ts";
import { hasOneThread } from "../host/proc.ts";
import { readSettings } from "../host/settings.ts";
import { landlockOfProcess } from "../host/walls.ts";
import { newWorker, type Thread, threads } from "../host/workers.ts";
import { worktreeFinder } from "../index/cache/related.ts";
import { cacheTidier } from "../index/cache/usage.ts";
import { askBroker, startBroker, tellBroker } from "./broker_process.ts";
import type { Needs } from "./grants.ts";
import { type BrokerCall, valueIn } from "./protocol.ts";
import { rulesetFor } from "./ruleset.ts";
import { INHERITED_PROCESSES } from "./start.ts";
import { type OutsideProcesses, stop, type WaitingProcess } from "./waiting_process.ts";

/** The worktrees that were found while the grants were made. The broker need not be started to find them again. */
const knownWorktrees = new Map<string, string[]>();

function isRefusal(error: unknown): boolean {
  return (error as { code?: string }).code === "EACCES";
}

/** Makes the call itself, and turns to `fallback` only if the kernel refuses. If both fail, the refusal is thrown. */
function unlessRefused<Result>(call: (path: string) => Result, fallback: (path: string) => Result): typeof call {
  return (path) => {
    try {
      return call(path);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      try {
        return fallback(path);
      } catch {
        throw error;
      }
    }
  };
}

function openInMemory(bytes: Uint8Array): ReturnType<typeof host.open> {
  return {
    read(buffer) {
      const part = bytes.subarray(0, buffer.length);
      buffer.set(part);
      bytes = bytes.subarray(part.length);
      return part.length;
    },
    close() {},
  };
}

/** Whoever started a worker that fails does its jobs itself. */
function failedWorker(): Thread {
  const thread: Thread = { onmessage: null, onerror: null, postMessage() {}, terminate() {} };
  setTimeout(() => thread.onerror?.(new ErrorEvent("error")));
  return thread;
}

/**
 * A rule belongs to an inode and not to a path, so it is lost when a work dir is removed and made again. The broker
 * then reads the new folder. Workers have no broker, so from then on none is started.
 */
function routeCallsThroughBroker(broker: WaitingProcess, roots: string[]): void {
  const { list, open, readFile } = host;
  host.readFile = unlessRefused(readFile, (path) => askBroker(broker, "readFile", path));
  host.open = unlessRefused(open, (path) => openInMemory(askBroker(broker, "readFile", path)));
  host.list = unlessRefused(list, (path) => valueIn(askBroker(broker, "list", path)));
  const inodes = roots.map((root) => host.info(root)?.inode);
  threads.start = () => roots.every((root, i) => host.info(root)?.inode === inodes[i]) ? newWorker() : failedWorker();
  worktreeFinder.find = (root) => knownWorktrees.get(root) ?? valueIn(askBroker(broker, "findWorktrees", root));
  // Tidying must never fail a query, even if the broker has been killed.
  cacheTidier.tidy = () => Promise.try(() => tellBroker(broker, "tidyCache")).catch(() => {});
}

/** Landlock hides the open files of every process outside the sandbox. Watching needs no broker. */
async function routeProcThroughBroker(broker: WaitingProcess): Promise<void> {
  const { watcher } = await import("../host/watch.ts");
  const ask = <Value>(call: BrokerCall, ...args: unknown[]): Value => valueIn(askBroker(broker, call, ...args));
  watcher.limit = () => ask("limit");
  watcher.listProcesses = () => ask("listProcesses");
  watcher.inodesOpenForWriting = (process) => ask("inodesOpenForWriting", process);
}

function usableVersion(): number {
  try {
    return landlockVersion();
  } catch {
    // The C library is not the GNU one.
    return 0;
  }
}

/** Returns the outside processes once every thread is bound, or else why there is no wall. */
async function raiseWall(needs: Needs, version: number): Promise<OutsideProcesses | string> {
  if (version === 0) return "this kernel has no Landlock";
  if (INHERITED_PROCESSES) return JSON.parse(INHERITED_PROCESSES);
  const settings = readSettings();
  const broker = startBroker(needs.roots, settings);
  const service = needs.service && (await import("./service_process.ts")).startService();
  if (!broker || (needs.service && !service)) {
    return "Landlock is not used, since its broker could not be started with /bin/sh";
  }

  const { find } = worktreeFinder;
  worktreeFinder.find = (root) => knownWorktrees.set(root, find(root)).get(root)!;
  const rules = rulesetFor(needs, settings);
  if (version >= FIRST_VERSION.withAllThreads || hasOneThread()) restrictSelf(rules, version);
  else (await import("./restart_confined.ts")).restartConfined(rules, version, { broker, service });
  return { broker, service };
}

/** `isResident` says that the job watches its work dirs. */
export async function confine(needs: Needs, isResident: boolean): Promise<void> {
  const version = usableVersion();
  const outside = await raiseWall(needs, version);
  if (typeof outside === "string") return void (landlockOfProcess.absence = outside);
  landlockOfProcess.walls = { read: true, write: true, net: version >= FIRST_VERSION.withPorts, run: true, ffi: false };

  const { broker, service } = outside;
  routeCallsThroughBroker(broker, needs.roots);
  if (isResident) await routeProcThroughBroker(broker);
  if (service) (await import("./service_process.ts")).useService(service);
  const { exit } = host;
  host.exit = (status) => {
    if (service) stop(service);
    stop(broker);
    return exit(status);
  };
}
