/**
 * The broker of a process that Landlock confines. It has to be another process, started before the confinement, since a
 * confined process passes its limits on to all that it starts.
 *
 * Few commands need the broker, and a second start of the program would double the time of a small one. So what is
 * started is a shell, which waits for a line on a socket and only then turns into the broker.
 *
 * On that socket a message is two 32-bit numbers, a kind and a length, followed by that many bytes.
 */
import { cString, cStringArray, loadLibc } from "../host/libc.ts";
import { programCommand } from "../host/program.ts";
import type { Settings } from "../host/settings.ts";
import { type BrokerCall, HEADER_BYTES, ReplyState } from "./protocol.ts";
import { BROKER_MARKER } from "./start.ts";

const WAIT_THEN_RUN = 'read -r line && exec "$@"';
const [AF_UNIX, SOCK_STREAM] = [1, 1];
/** More than the C library's `posix_spawn_file_actions_t` takes on any processor. */
const FILE_ACTIONS_BYTES = 256;
const RequestKind = { WANTS_REPLY: 0, WANTS_NO_REPLY: 1 };

const fs = process.getBuiltinModule("node:fs");

function send(socket: number, kind: number, bytes: Uint8Array): void {
  fs.writeFileSync(socket, new Int32Array([kind, bytes.length]));
  fs.writeFileSync(socket, bytes);
}

/** Undefined if the other side has gone. */
function readExactly(socket: number, length: number): Uint8Array | undefined {
  const bytes = new Uint8Array(length);
  for (let filled = 0; filled < length;) {
    const count = fs.readSync(socket, bytes.subarray(filled));
    if (count === 0) return undefined;
    filled += count;
  }
  return bytes;
}

function receive(socket: number): { kind: number; bytes: Uint8Array } | undefined {
  const header = readExactly(socket, HEADER_BYTES);
  if (!header) return undefined;
  const [kind, length] = new Int32Array(header.buffer);
  const bytes = readExactly(socket, length!);
  return bytes && { kind: kind!, bytes };
}

/** The confined process's end. */
export class BrokerProcess {
  readonly socket: number;
  readonly processId: number;
  #isAwake = false;

  constructor(socket: number, processId: number) {
    this.socket = socket;
    this.processId = processId;
  }

  /** Undefined if the system has no shell or starts no more processes. */
  static start(roots: readonly string[], settings: Settings): BrokerProcess | undefined {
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
    const command = [...programCommand(), BROKER_MARKER, JSON.stringify([roots, settings])];
    const words = cStringArray(["sh", "-c", WAIT_THEN_RUN, "sh", ...command]);
    const noEnvironment = new BigUint64Array(1);
    const processId = new Int32Array(1);
    const failure = libc.posix_spawn(processId, cString("/bin/sh"), actions, 0, words, noEnvironment);
    fs.closeSync(other);
    return failure ? undefined : new BrokerProcess(own, processId[0]!);
  }

  /** Blocks until the broker has replied. */
  ask(call: BrokerCall, args: unknown[]): Uint8Array {
    this.#send(RequestKind.WANTS_REPLY, call, args);
    const reply = receive(this.socket);
    if (!reply) throw new Error("the sandbox's broker has ended");
    if (reply.kind === ReplyState.FAILED) throw new Error(new TextDecoder().decode(reply.bytes));
    return reply.bytes;
  }

  /** Lets the broker make a call while this process goes on. */
  tell(call: BrokerCall): void {
    this.#send(RequestKind.WANTS_NO_REPLY, call, []);
  }

  /** Waits for the broker to end, since in a container there may be no other process to collect it. */
  stop(): void {
    fs.closeSync(this.socket);
    loadLibc({ waitpid: ["i32", "usize", "i32"] }).waitpid(this.processId, 0, 0);
  }

  #send(kind: number, call: BrokerCall, args: unknown[]): void {
    if (!this.#isAwake) fs.writeFileSync(this.socket, "\n");
    this.#isAwake = true;
    send(this.socket, kind, new TextEncoder().encode(JSON.stringify([call, args])));
  }
}

/** The broker's end. It answers on stdin, which is the socket, until the confined process closes that. */
export async function serveBroker(argument: string): Promise<number> {
  const { Broker } = await import("./broker.ts");
  const broker = new Broker(...JSON.parse(argument) as [string[], Settings]);
  for (let request; (request = receive(0));) {
    const [call, args] = JSON.parse(new TextDecoder().decode(request.bytes));
    const { state, bytes } = await broker.replyTo(call, args);
    if (request.kind === RequestKind.WANTS_REPLY) send(0, state, bytes);
  }
  return 0;
}
