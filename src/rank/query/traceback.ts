/** Reads the frames of pasted stack traces. */

export interface Frame {
  /** As written. A Java frame's package becomes its folders. */
  path: string;
  line: number;
  /** The bare name of the function. */
  name?: string;
  /** The line of source that the trace quotes. */
  code?: string;
}

export interface Trace {
  /** Innermost first. */
  frames: Frame[];
  /** The lines that belong to no frame, without the blank ones. */
  rest: string[];
}

/** A longer line is no frame. The bound also keeps the patterns' work linear in the length of the text. */
const MAX_FRAME_CHARS = 600;

const PYTHON = /File "([^"]+)", line (\d{1,9})(?:, in (\S+))?/;
const IPYTHON = /^File (\S[^,]*):(\d{1,9})(?:, in ([^\s(]+)|$)/;
const OLD_IPYTHON = /^(\S+\.py) in ([^\s(]+)/;
const PYTEST = /^(\S+\.py):(\d{1,9}):(?: in (\S+)| \w+)?$/;
const JVM = /^at (?:\S*\/)?([^\s(/]+)\(([^\s:()]+):(\d{1,9})\)/;
const BROWSER = /^([^\s@/\\]*)@(\S+?):(\d{1,9}):\d+$/;
/** `path:12`, PHP's `path(12)` and .NET's `path:line 12`. A match can only start where a word does. */
const LOCATION = /(?:^|[\s('"@[])([^\s()'"@[][^\s()'"[]*\.[a-zA-Z][a-zA-Z+]{0,7})(?::(?:line )?|\()(\d{1,9})\b/;
const NAME_BEFORE = [
  /^at (?:async |new )?([^\s(]+)(?: \[as \w+\])? ?\(/,
  /^#\d+ +(?:0x\w+ in )?([^\s(/]+) /,
];
const NAME_AFTER = /:in [`']([^']+)'|:\d+ ([\w.]+)\+0x/;
/** Go and Rust name the function on the line above its place. */
const NAME_ABOVE = /^(?:\d+: +(?:0x\w+ - )?(\S.*)|(\S+)\([^()]*\))$/;
const NUMBERED_SOURCE = /^(-*> *)?(\d{1,9})(?: +(.*))?$/;
const DECORATION = /^(?:[\s^~_=`-]+$|\.\.\.|\[Previous line|goroutine \d|stack backtrace:|at |note: run with)/;

function bareName(qualified: string | undefined): string | undefined {
  if (qualified === undefined || /^<\w+>$|<anonymous>$/.test(qualified)) return undefined;
  const parts = qualified.split(/[^\p{L}\p{N}_]+/u);
  return parts.findLast((part) => !/^(?:|\d+|func\d+|closure|h[0-9a-f]{16}|init|lambda)$/.test(part));
}

function frameOf(path: string, line: string | number, qualified?: string): Frame {
  const name = bareName(qualified);
  return name ? { path, line: Number(line), name } : { path, line: Number(line) };
}

function pythonFrame(line: string): Frame | undefined {
  const match = PYTHON.exec(line) ?? IPYTHON.exec(line) ?? PYTEST.exec(line);
  if (match) return frameOf(match[1]!, match[2]!, match[3]);
  const old = OLD_IPYTHON.exec(line);
  return old ? frameOf(old[1]!, 0, old[2]) : undefined;
}

function otherFrame(line: string, nameAbove: string | undefined): Frame | undefined {
  const jvm = JVM.exec(line);
  if (jvm) return frameOf([...jvm[1]!.split(".").slice(0, -2), jvm[2]].join("/"), jvm[3]!, jvm[1]);
  const browser = BROWSER.exec(line);
  if (browser) return frameOf(browser[2]!, browser[3]!, browser[1]);
  const place = LOCATION.exec(line);
  // A host with a port is no file.
  if (!place || /^\w+:\/\/[^/]*$/.test(place[1]!)) return undefined;
  const before = line.slice(0, place.index + 1);
  const after = NAME_AFTER.exec(line);
  const name = NAME_BEFORE.map((pattern) => pattern.exec(before)?.[1]).find(Boolean) ?? after?.[1] ?? after?.[2];
  return frameOf(place[1]!, place[2]!, name ?? nameAbove);
}

/** Takes in a line of the source that Python quotes below a frame. */
function addSource(frame: Frame, line: string, isIndented: boolean): boolean {
  const numbered = NUMBERED_SOURCE.exec(line);
  if (numbered?.[1]) Object.assign(frame, { line: Number(numbered[2]), code: numbered[3] ?? "" });
  else if (!numbered && isIndented) frame.code ??= line;
  return numbered !== null || isIndented;
}

export function parseTrace(text: string): Trace {
  const outermostFirst: Frame[] = [];
  /** One list for each exception of a chain. The last is the cause of the others. */
  const causes: Frame[][] = [[]];
  const rest: string[] = [];
  let quoting: Frame | undefined;
  let nameAbove: string | undefined;
  for (const written of text.split("\n")) {
    const line = written.trim();
    if (line === "") continue;
    const isShort = line.length <= MAX_FRAME_CHARS;
    const python = isShort ? pythonFrame(line) : undefined;
    if (python) {
      outermostFirst.push(quoting = python);
      continue;
    }
    if (quoting && isShort && addSource(quoting, line, /^\s/.test(written))) continue;
    quoting = undefined;
    const frame = isShort ? otherFrame(line, nameAbove) : undefined;
    if (line.startsWith("Caused by")) causes.push([]);
    if (frame) causes.at(-1)!.push(frame);
    if (frame && nameAbove) rest.pop();
    const above = isShort && !frame ? NAME_ABOVE.exec(line) : null;
    nameAbove = above?.[1] ?? above?.[2];
    // A line such as `panicked at a.rs:1:1: no key` holds a message as well as a place.
    const isOnlyFrame = frame && /^(?:at |from |#\d|\S+(?: \+0x\w+)?$)/.test(line);
    if (above || !(isOnlyFrame || DECORATION.test(line))) rest.push(written.trimEnd());
  }
  return { frames: [...outermostFirst.reverse(), ...causes.reverse().flat()], rest };
}

/** Innermost first. */
export function parseFrames(text: string): Frame[] {
  return parseTrace(text).frames;
}
