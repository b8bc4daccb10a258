/**
 * A second process of the program, outside Landlock's sandbox. It has to be started before the confinement, since a
 * confined process passes its limits on to all that it starts.
 *
 * Few commands need one, and a second start of the program would double the time of a small command. So what is started
 * is a shell, which waits for a line on a socket and only then runs the program, with that socket as its stdin.
 */
import { cString, cStringArray, loadLibc } from "../host/libc.ts";
import { programCommand } from "../host/program.ts";

export const RUN_ONCE = 'read -r line && exec "$@"';
/** If the program ends with status 0, the shell waits for another line. */
export const RUN_REPEATEDLY = 'while read -r line && "$@"; do :; done';
const [AF_UNIX, SOCK_STREAM, SHUT_RDWR] = [1, 1, 2];
/** More than the C library's `posix_spawn_file_actions_t` takes on any processor. */
const FILE_ACTIONS_BYTES = 256;

/** It is plain data, and its socket stays open across `execv`, so that it can be handed on in a restart. */
export interface WaitingProcess {
  socket: number;
  processId: number;
  isAwake?: boolean;
}

/** The processes that stay outside the sandbox. */
export interface OutsideProcesses {
  broker: WaitingProcess;
  service?: WaitingProcess;
}

/** `environment` holds `NAME=value` entries. Undefined if the system has no shell, or starts no more processes. */
export function startWaiting(script: string, args: string[], environment: string[]): WaitingProcess | undefined {
  const libc = loadLibc({
    socketpair: ["i32", "i32", "i32", "buffer"],
    posix_spawn_file_actions_adddup2: ["buffer", "i32", "i32"],
    posix_spawn_file_actions_addclose: ["buffer", "i32"],
    posix_spawn: ["buffer", "buffer", "buffer", "usize", "buffer", "buffer"],
  });
  const ends = new Int32Array(2);
  if (libc.socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0) return undefined;
  const [own, other] = [ends[0]!, ends[1]!];
  // All zeros is an empty list of actions.
  const actions = new Uint8Array(FILE_ACTIONS_BYTES);
  libc.posix_spawn_file_actions_adddup2(actions, other, 0);
  libc.posix_spawn_file_actions_addclose(actions, own);
  const words = cStringArray(["sh", "-c", script, "sh", ...programCommand(), ...args]);
  const processId = new Int32Array(1);
  const failure = libc.posix_spawn(processId, cString("/bin/sh"), actions, 0, words, cStringArray(environment));
  process.getBuiltinModule("node:fs").closeSync(other);
  return failure ? undefined : { socket: own, processId: processId[0]! };
}

/** Lets the shell run the program, unless that is running, and returns the socket. */
export function wake(waiting: WaitingProcess): number {
  if (!waiting.isAwake) process.getBuiltinModule("node:fs").writeSync(waiting.socket, "\n");
  waiting.isAwake = true;
  return waiting.socket;
}

/** Hangs up and waits for the process to end, since in a container there may be no other process to collect it. */
export function stop({ socket, processId }: WaitingProcess): void {
  const { shutdown, waitpid } = loadLibc({ shutdown: ["i32", "i32"], waitpid: ["i32", "usize", "i32"] });
  // `shutdown` works even if another process has inherited the socket, but an agent's own sandbox may forbid it.
  if (shutdown(socket, SHUT_RDWR) < 0) process.getBuiltinModule("node:fs").closeSync(socket);
  waitpid(processId, 0, 0);
}
