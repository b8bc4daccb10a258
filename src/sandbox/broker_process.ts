/**
 * The broker of a process that Landlock confines, and the calls to it.
 *
 * On their socket a message is two 32-bit numbers, a kind and a length, followed by that many bytes.
 */
import type { Settings } from "../host/settings.ts";
import { startTimer } from "../host/timer.ts";
import { type BrokerCall, HEADER_BYTES, ReplyState } from "./protocol.ts";
import { BROKER_MARKER } from "./start.ts";
import { RUN_REPEATEDLY, startWaiting, type WaitingProcess, wake } from "./waiting_process.ts";

const RequestKind = { WANTS_REPLY: 0, WANTS_NO_REPLY: 1, END: 2 };
/** A resident process seldom needs its broker, which takes 40 MB while it runs. So it is ended after this long. */
const AWAKE_MS = 100;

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

export function startBroker(roots: readonly string[], settings: Settings): WaitingProcess | undefined {
  return startWaiting(RUN_REPEATEDLY, [BROKER_MARKER, JSON.stringify([roots, settings])], []);
}

/** Ends the broker once it has answered all earlier requests. Its shell starts it again for the next one. */
function putToSleep(broker: WaitingProcess): void {
  broker.isAwake = false;
  try {
    send(broker.socket, RequestKind.END, new Uint8Array());
  } catch {
    // The broker has been killed, which the next request reports.
  }
}

function request(broker: WaitingProcess, kind: number, call: BrokerCall, args: unknown[]): void {
  if (!broker.isAwake) startTimer(AWAKE_MS, () => putToSleep(broker));
  send(wake(broker), kind, new TextEncoder().encode(JSON.stringify([call, args])));
}

/** Blocks until the broker has replied. */
export function askBroker(broker: WaitingProcess, call: BrokerCall, ...args: unknown[]): Uint8Array {
  request(broker, RequestKind.WANTS_REPLY, call, args);
  const reply = receive(broker.socket);
  if (!reply) throw new Error("the sandbox's broker has ended");
  if (reply.kind === ReplyState.FAILED) throw new Error(new TextDecoder().decode(reply.bytes));
  return reply.bytes;
}

/** Lets the broker make a call while this process goes on. */
export function tellBroker(broker: WaitingProcess, call: BrokerCall): void {
  request(broker, RequestKind.WANTS_NO_REPLY, call, []);
}

/** The broker's end. It answers on stdin, which is the socket, until it is told to end or the socket is closed. */
export async function serveBroker(argument: string): Promise<number> {
  const { Broker } = await import("./broker.ts");
  const broker = new Broker(...JSON.parse(argument) as [string[], Settings]);
  for (let message; (message = receive(0)) && message.kind !== RequestKind.END;) {
    const [call, args] = JSON.parse(new TextDecoder().decode(message.bytes));
    const { state, bytes } = await broker.replyTo(call, args);
    if (message.kind === RequestKind.WANTS_REPLY) send(0, state, bytes);
  }
  return 0;
}
