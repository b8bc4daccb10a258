/** The messages between the Node client and the library, which runs in a Deno process. Each is one line of JSON. */

/** The object whose method is called. The server makes it on the first call, and keeps it under `id` if it has one. */
export interface Receiver {
  kind: "repository" | "agent";
  /** The arguments of its constructor. */
  args: unknown[];
  id?: number;
}

/** Without a receiver, `name` is that of one of the library's functions. */
export interface Call {
  receiver?: Receiver;
  name: string;
  args: unknown[];
}

/** What stands in a call for a value that JSON cannot hold. A callback is named by its position among the call's. */
export type Placeholder =
  | { $type: "callback"; position: number }
  | { $type: "number"; text: string }
  | { $type: "signal" | "undefined" };

/** `call` is the JSON of a `Call`. A request without one aborts the call of that id. */
export interface Request {
  id: number;
  call?: string;
}

export type Reply =
  & { id: number }
  & (
    | { kind: "result"; value: unknown }
    | { kind: "error"; message: string; isInputError: boolean }
    | { kind: "callback"; position: number; args: unknown[] }
  );
