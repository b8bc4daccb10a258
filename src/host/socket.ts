/**
 * Unix sockets. Each runtime's own API is used, since `node:net` takes longer to load than the daemon takes to answer.
 */
import { host } from "./mod.ts";

export interface Connection {
  /** The next bytes, or undefined once the other side has gone. */
  read(): Promise<Uint8Array | undefined>;
  /** Writes some of the bytes, as soon as there is room, and returns how many. Throws if the other side has gone. */
  write(bytes: Uint8Array): Promise<number>;
  close(): void;
}

interface BunSocket {
  data: BunConnection;
  write(bytes: Uint8Array): number;
  end(): void;
}

declare const Bun: Record<"connect" | "listen", (options: { unix: string; socket: object }) => unknown>;

/** macOS allows 103 bytes in a socket's path, and Linux 107. */
const MAX_PATH_BYTES = 100;
const READ_BYTES = 2 ** 16;

class BunConnection implements Connection {
  readonly #socket: BunSocket;
  readonly #chunks: Uint8Array[] = [];
  #isClosed = false;
  #change = Promise.withResolvers<void>();

  constructor(socket: BunSocket) {
    this.#socket = socket;
  }

  static handlers(onOpen: (connection: Connection) => void): object {
    return {
      binaryType: "uint8array",
      open: (socket: BunSocket) => onOpen(socket.data = new BunConnection(socket)),
      data({ data: connection }: BunSocket, chunk: Uint8Array) {
        connection.#chunks.push(chunk);
        connection.#wake();
      },
      drain: ({ data: connection }: BunSocket) => connection.#wake(),
      close({ data: connection }: BunSocket) {
        connection.#isClosed = true;
        connection.#wake();
      },
    };
  }

  async read(): Promise<Uint8Array | undefined> {
    while (this.#chunks.length === 0 && !this.#isClosed) await this.#change.promise;
    return this.#chunks.shift();
  }

  async write(bytes: Uint8Array): Promise<number> {
    const count = this.#isClosed ? -1 : this.#socket.write(bytes);
    if (count < 0) throw new Error("the connection is closed");
    if (count === 0) await this.#change.promise;
    return count;
  }

  close(): void {
    this.#socket.end();
  }

  #wake(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}

function denoConnection(socket: Deno.Conn): Connection {
  const buffer = new Uint8Array(READ_BYTES);
  let isOpen = true;
  return {
    async read() {
      const count = await socket.read(buffer).catch(() => null);
      return count === null ? undefined : buffer.slice(0, count);
    },
    write: (bytes) => socket.write(bytes),
    close() {
      if (isOpen) socket.close();
      isOpen = false;
    },
  };
}

/** Makes `folder` the current one, and returns the function that goes back. */
export function enterFolder(folder: string): () => void {
  const before = host.cwd();
  const change = host.runtime === "deno" ? Deno.chdir : (path: string) => process.chdir(path);
  change(folder);
  return () => change(before);
}

export function fitsAddress(path: string): boolean {
  return new TextEncoder().encode(path).length <= MAX_PATH_BYTES;
}

/**
 * Calls `use` with an address for the socket. If the path is too long for one, the address is the file's name, and its
 * folder is the current folder during the call.
 */
async function withAddress<Result>(path: string, use: (address: string) => Result): Promise<Awaited<Result>> {
  if (fitsAddress(path)) return await use(path);
  const slash = path.lastIndexOf("/");
  const leave = enterFolder(path.slice(0, slash));
  try {
    return await use(path.slice(slash + 1));
  } finally {
    leave();
  }
}

/** Undefined if nothing listens there. */
export function connect(path: string): Promise<Connection | undefined> {
  return withAddress(path, async (address) => {
    if (host.runtime === "deno") return denoConnection(await Deno.connect({ transport: "unix", path: address }));
    return (await Bun.connect({ unix: address, socket: BunConnection.handlers(() => {}) }) as BunSocket).data;
  }).catch(() => undefined);
}

/** Listens until the program ends, on a socket that only this user can open. */
export async function listen(path: string, onConnection: (connection: Connection) => void): Promise<void> {
  await withAddress(path, (address) => {
    if (host.runtime === "bun") return void Bun.listen({ unix: address, socket: BunConnection.handlers(onConnection) });
    const listener = Deno.listen({ transport: "unix", path: address });
    (async () => {
      for await (const socket of listener) onConnection(denoConnection(socket));
    })();
  });
  if (host.runtime === "deno") Deno.chmodSync(path, 0o600);
  else process.getBuiltinModule("node:fs").chmodSync(path, 0o600);
}
