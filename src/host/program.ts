/** Facts about the running program: the command that starts it again, and which build it is. */
import { host } from "./mod.ts";

declare const Bun: {
  main: string;
  file(path: string): { size: number; lastModified: number };
  spawn(command: string[], options: object): { unref(): void };
};

const SOURCE_ENTRY = /\/src\/(?:main|mod)\.ts$/;

/**
 * The flags that Deno needs to run a thread in a sandbox. Without `--no-prompt` it would ask the user for each missing
 * permission.
 */
export const DENO_FLAGS: readonly string[] = ["-A", "--no-prompt", "--unstable-worker-options"];
/**
 * Whoever starts Deno with `DENO_FLAGS` passes this as the program's first argument. The program cannot test for the
 * flags itself, since Deno ends a process that tries to use the missing feature.
 */
export const FLAGS_MARKER = "--flagged";

/** The path of a `file:` URL. On Windows it starts with a drive, or with `//server` for a UNC path. */
export function pathOfFileUrl({ hostname, pathname }: URL): string {
  return (hostname && `//${hostname}`) + decodeURIComponent(pathname).replace(/^\/(?=[a-z]:)/i, "");
}

/** The script that the runtime was given, as a path or a URL. Undefined in a compiled binary. */
function entryOfProgram(): string | undefined {
  if (host.runtime === "bun") return /^(?:\/\$bunfs|.:[\\/]~BUN)/.test(Bun.main) ? undefined : Bun.main;
  if (Deno.build.standalone) return undefined;
  if (!Deno.mainModule.startsWith("file:")) return Deno.mainModule;
  return pathOfFileUrl(new URL(Deno.mainModule));
}

function isSource(entry: string): boolean {
  return SOURCE_ENTRY.test(entry) && host.info(entry) !== undefined;
}

/** The command line that starts this same program. It works from any folder, and ignores any `deno.json` there. */
export function programCommand(marker: string = FLAGS_MARKER): string[] {
  const entry = entryOfProgram();
  if (host.runtime === "bun") return entry ? [process.execPath, "--no-env-file", entry] : [process.execPath];
  if (entry === undefined) return [Deno.execPath()];
  const config = isSource(entry) ? ["--config", entry.replace(SOURCE_ENTRY, "/deno.json")] : ["--no-config"];
  return [Deno.execPath(), "run", ...DENO_FLAGS, ...config, entry, marker];
}

function lastChangeIn(folder: string): number {
  return host.list(folder).reduce((last, { name, kind }) => {
    const path = `${folder}/${name}`;
    return Math.max(last, kind === "folder" ? lastChangeIn(path) : host.info(path)?.modifiedAt ?? 0);
  }, 0);
}

/** A string that identifies this build. It differs even between two builds of the same version. */
export function buildOfProgram(): string {
  const entry = entryOfProgram();
  if (entry !== undefined && isSource(entry)) return `${entry} ${lastChangeIn(entry.replace(SOURCE_ENTRY, "/src"))}`;
  if (host.runtime === "bun") {
    const { size, lastModified } = Bun.file(entry ?? process.execPath);
    return `${size} ${lastModified}`;
  }
  const info = host.info(entry ?? Deno.execPath());
  return info ? `${info.size} ${info.modifiedAt}` : entry!;
}

/** Starts this program again, as a process that outlives this one and shares none of its streams. */
export function spawnDetached(args: string[], cwd: string, env: Record<string, string>): void {
  const [program, ...words] = [...programCommand(), ...args];
  if (host.runtime === "bun") {
    const stdio = ["ignore", "ignore", "ignore"];
    Bun.spawn([program!, ...words], { cwd, env: { ...process.env, ...env }, stdio, detached: true }).unref();
  } else {
    const stdio = { stdin: "null", stdout: "null", stderr: "null" } as const;
    new Deno.Command(program!, { args: words, cwd, env, ...stdio, detached: true }).spawn().unref();
  }
}

export function processId(): number {
  return host.runtime === "deno" ? Deno.pid : process.pid;
}
