/** Runs, times and weighs other programs. */

export interface Timed {
  ms: number;
  /** What was printed. The library prints nothing. */
  text?: string;
}

export interface Place {
  cwd: string;
  env?: Record<string, string>;
}

const decoder = new TextDecoder();
const QUIET_MS = 400;

async function start([command, ...args]: string[], place?: Place): Promise<Deno.CommandOutput & { ms: number }> {
  const began = performance.now();
  const { code, stdout, stderr, ...rest } = await new Deno.Command(command!, { args, stdin: "null", ...place })
    .output();
  const ms = performance.now() - began;
  // Status 1 means that nothing was found.
  if (code > 1) throw new Error(`${[command, ...args].join(" ")} failed: ${decoder.decode(stderr)}`);
  return { ms, code, stdout, stderr, ...rest };
}

/** Runs a command with its output piped. */
export async function run(words: string[], place?: Place): Promise<Required<Timed>> {
  const { ms, stdout } = await start(words, place);
  return { ms, text: decoder.decode(stdout) };
}

/** Undefined if the program is not installed. */
export function versionOf(command: string, env?: Place["env"]): Promise<string | undefined> {
  const numberIn = ({ text }: Required<Timed>): string => /\d+\.[\d.]+/.exec(text)?.[0] ?? "unknown";
  return run([command, "--version"], { cwd: ".", env }).then(numberIn, () => undefined);
}

const HAS_GNU_TIME = await versionOf("time") !== undefined;

/** Runs a command under GNU time, for its peak memory. Without that program the peak is NaN. */
export async function runWeighed(words: string[], place: Place): Promise<{ ms: number; peakBytes: number }> {
  const { ms, stderr } = await start(HAS_GNU_TIME ? ["time", "-f", "peak %M", ...words] : words, place);
  return { ms, peakBytes: 1024 * Number(/peak (\d+)\s*$/.exec(decoder.decode(stderr))?.[1]) };
}

function procFile(path: string): string {
  try {
    return Deno.readTextFileSync(`/proc/${path}`);
  } catch {
    return "";
  }
}

/** A process and all that it has started. */
function familyOf(pid: number): number[] {
  return [pid, ...procFile(`${pid}/task/${pid}/children`).split(" ").filter(Boolean).map(Number).flatMap(familyOf)];
}

/** The resident memory of a running process and its children, now and at its peak. NaN but on Linux. */
export function memoryOf(pid: number): { bytes: number; peakBytes: number } {
  const sumOf = (field: RegExp): number =>
    familyOf(pid).reduce((sum, member) => sum + 1024 * Number(field.exec(procFile(`${member}/status`))?.[1]), 0);
  return { bytes: sumOf(/VmRSS:\s*(\d+)/), peakBytes: sumOf(/VmHWM:\s*(\d+)/) };
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits until the processes have finished their background work. */
export async function untilQuiet(pids: number[]): Promise<void> {
  const ticksOf = (pid: number): number[] =>
    procFile(`${pid}/stat`).replace(/.*\) /, "").split(" ", 13).slice(11).map(Number);
  const ticks = (): number => pids.flatMap(familyOf).flatMap(ticksOf).reduce((sum, each) => sum + each, 0);
  for (let before = -Infinity; ticks() - before > 3; await pause(QUIET_MS)) before = ticks();
}

export function bytesIn(folder: string): number {
  return Array.from(Deno.readDirSync(folder), ({ name, isDirectory }) => {
    return isDirectory ? bytesIn(`${folder}/${name}`) : Deno.lstatSync(`${folder}/${name}`).size;
  }).reduce((sum, size) => sum + size, 0);
}
