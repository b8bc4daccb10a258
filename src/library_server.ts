/** The entry of the Deno process that runs the library for a Node program. It ends when its stdin does. */
import { writeAll } from "./cli/stdio.ts";
import { discoverQueryType } from "./explore/question/question.ts";
import { jsonLineReader } from "./host/json_lines.ts";
import { host } from "./host/mod.ts";
import { createAgent } from "./library/create_agent.ts";
import type { Call, Placeholder, Receiver, Reply, Request } from "./library/node/protocol.ts";
import { cachedExplore, explore } from "./library/one_call.ts";
import { Repository } from "./library/repository.ts";
import { InputError, messageOf } from "./workspace/errors.ts";

const receivers = new Map<number | undefined, object>();
const running = new Map<number, AbortController>();

function send(reply: Reply): void {
  writeAll("stdout", `${JSON.stringify(reply)}\n`);
}

function receiverFor({ kind, args, id }: Receiver): object {
  const receiver = receivers.get(id) ??
    (kind === "agent" ? Reflect.apply(createAgent, undefined, args) : Reflect.construct(Repository, args));
  if (id !== undefined) receivers.set(id, receiver);
  return receiver;
}

function parseCall(json: string, id: number, signal: AbortSignal): Call {
  return JSON.parse(json, (_key, value: Placeholder | null) => {
    switch (value?.$type) {
      case "callback":
        return (...args: unknown[]) => send({ id, kind: "callback", position: value.position, args });
      case "number":
        return Number(value.text);
      case "signal":
        return signal;
      case "undefined":
        return undefined;
      default:
        return value;
    }
  });
}

async function answer({ id, call }: Request): Promise<void> {
  if (call === undefined) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const { receiver, name, args } = parseCall(call, id, controller.signal);
    const target = receiver ? receiverFor(receiver) : { explore, cachedExplore, discoverQueryType };
    if (name === "close") receivers.delete(receiver?.id);
    send({ id, kind: "result", value: await Reflect.apply(Reflect.get(target, name), target, args) });
  } catch (error) {
    send({ id, kind: "error", message: messageOf(error), isInputError: error instanceof InputError });
  } finally {
    running.delete(id);
  }
}

const read = jsonLineReader(answer);
const decoder = new TextDecoder();
for await (const chunk of host.stdin()) read(decoder.decode(chunk, { stream: true }));
host.exit(0);
