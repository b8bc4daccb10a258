/** A traceback or an error message: the line that raised it, then the frames that led there. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Definition } from "../../syntax/facts.ts";
import type { CitationDraft, Findings } from "../../result/answer.ts";
import { holdsLine, lineNumbers, locationOf } from "../../workspace/lines.ts";
import { lastOfEach, mapInTurn, sortedBy } from "../../workspace/lists.ts";
import { counted } from "../../workspace/text.ts";
import type { Failure } from "../question/failure.ts";
import { commonSuffix, locatePath } from "../../rank/query/locate.ts";
import type { Frame } from "../../rank/query/traceback.ts";
import { findOrigins, type Origin, RAISES } from "./message.ts";
import { citeLines, joinResults } from "./route.ts";

/** A frame in this repository. */
interface LocatedFrame {
  frame: Frame;
  path: string;
  line: number;
  /** The function that the frame names. */
  definition?: Definition;
  /** The line was confirmed by the source that the trace quotes. */
  isQuoted: boolean;
}

const MAX_FRAMES = 60;
const MAX_FILES_PER_FRAME = 8;
const MAX_RIVALS = 3;
const LINES_ABOVE = 4;
/** This many matching words identify the statement that raised a message, without any other evidence. */
const MIN_WORDS_ALONE = 4;
const DEPENDENCY =
  /site-packages|node_modules|\/lib\/python|^node:|\/pkg\/mod\/|\/go\/src\/|\/rustc\/|\.cargo\b|^java\//;

function distance(line: number, { startLine, endLine }: Definition): number {
  return Math.max(0, startLine - line, line - endLine);
}

function nearestTo(frame: Frame, lines: number[]): number | undefined {
  return sortedBy(lines, (line) => Math.abs(line - frame.line))[0];
}

/**
 * Locates a frame in a file. Line numbers shift between versions, so the quoted source and the function's name are
 * trusted more.
 */
function placeIn(snapshot: Snapshot, frame: Frame, path: string, definitions: Definition[]): LocatedFrame {
  const source = snapshot.source(path);
  const named = sortedBy(
    definitions.filter(({ name, declaration }) => name === frame.name && !declaration),
    (one) => distance(frame.line, one),
  );
  const ranges = named.length > 0 ? named : [{ startLine: 1, endLine: source.lineCount }];
  const quoted = nearestTo(
    frame,
    (frame.code ? ranges : []).flatMap(({ startLine, endLine }) => lineNumbers(startLine, endLine))
      .filter((line) => source.line(line)?.trim() === frame.code),
  );
  const definition = named.find((candidate) => distance(quoted ?? 0, candidate) === 0) ?? named[0];
  const isStale = definition && (distance(frame.line, definition) > 0 || frame.code);
  const line = quoted ?? (isStale ? definition.nameLine : Math.max(1, Math.min(frame.line, source.lineCount)));
  return { frame, path, line, definition, isQuoted: quoted !== undefined };
}

async function locate(snapshot: Snapshot, frame: Frame): Promise<LocatedFrame | undefined> {
  // A stack of compiled JavaScript names the `.js` of a `.ts` file.
  const written = [frame.path, frame.path.replace(/\.([cm]?)js$/, ".$1ts")]
    .find((path) => locatePath(snapshot, path).length > 0);
  if (!written) return undefined;
  const paths = locatePath(snapshot, written).slice(0, MAX_FILES_PER_FRAME);
  const outlines = await snapshot.outlines(paths);
  const places = paths.map((path, i) => placeIn(snapshot, frame, path, outlines[i]!.definitions));
  const shared = commonSuffix(written, paths[0]!);
  const isSure = shared > 1 || !/[\\/]/.test(written) || (!paths[0]!.includes("/") && !DEPENDENCY.test(written));
  // Many projects have a `utils.py` with a `get`, so a dependency's file of that name needs its line to match.
  const isForeign = !isSure && DEPENDENCY.test(written) && frame.code !== undefined;
  return places.find(({ isQuoted }) => isQuoted) ??
    (isForeign ? undefined : places.find(({ definition }) => definition) ?? (isSure ? places[0] : undefined));
}

function isConvincing({ words, coverage, isRaised }: Origin, { isGuess }: Failure): boolean {
  if (isGuess) return isRaised && words >= MIN_WORDS_ALONE && coverage >= 0.75;
  return words >= 6 || (words >= 3 && coverage >= 0.5) || (isRaised && coverage >= 0.6);
}

/** The `raise` in the innermost frame's function, found by the message or else by the error's type. */
function raisedIn(
  snapshot: Snapshot,
  place: LocatedFrame,
  failure: Failure,
): Pick<Origin, "startLine" | "endLine"> | undefined {
  const { path, line, definition, isQuoted } = place;
  const isInside = ({ startLine, endLine, words }: Origin): boolean => {
    if (isQuoted) return startLine <= line && line <= endLine + 2;
    return definition ? distance(startLine, definition) === 0 : words >= MIN_WORDS_ALONE;
  };
  const origins = findOrigins(snapshot, failure.message, [path])
    .filter((origin) => origin.isRaised && isInside(origin) && (origin.words > 2 || isConvincing(origin, failure)));
  const origin = origins.find((one) => holdsLine(one, line)) ?? origins[0];
  if (origin) return origin;
  const source = snapshot.source(path);
  if (RAISES.test(source.line(line) ?? "")) return { startLine: line, endLine: line };
  if (isQuoted || !definition || !failure.type) return undefined;
  const raise = nearestTo(
    place.frame,
    lineNumbers(definition.nameLine + 1, definition.endLine)
      .filter((number) => RAISES.test(source.line(number)!) && source.line(number)!.includes(failure.type!)),
  );
  return raise ? { startLine: raise, endLine: raise } : undefined;
}

/** Quotes the statement and then the lines above it, which hold its condition. */
function leading(path: string, startLine: number, endLine: number, reason: string, type = "raise"): CitationDraft {
  const above = lineNumbers(Math.max(1, startLine - LINES_ABOVE), startLine - 1).reverse();
  return {
    path,
    startLine,
    endLine,
    type,
    reason,
    primary: true,
    quote: [...lineNumbers(startLine, endLine), ...above],
  };
}

/** Go's errors wrap each other, as in `open store: permission denied`, and the inner ones may be anyone's. */
function wrappersOf(snapshot: Snapshot, message: string): Origin[] {
  if (!message.includes(": ")) return [];
  return findOrigins(snapshot, message.split(": ", 1)[0]!).filter(({ path, endLine, isRaised, coverage }) =>
    isRaised && coverage === 1 && /: %[wv]/.test(snapshot.source(path).line(endLine)!)
  );
}

function originDrafts(snapshot: Snapshot, failure: Failure): CitationDraft[] {
  const whole = findOrigins(snapshot, failure.message).filter((origin) => isConvincing(origin, failure));
  const origins = whole.length > 0 ? whole : wrappersOf(snapshot, failure.message);
  return origins.filter(({ words }) => words >= 0.8 * origins[0]!.words).slice(0, MAX_RIVALS).map((origin, i) => {
    const { path, startLine, endLine, isRaised, words } = origin;
    const draft = isRaised
      ? leading(path, startLine, endLine, "raises this error")
      : leading(path, startLine, endLine, "holds this message", "match");
    return { ...draft, score: origin.coverage, primary: i === 0 || (isRaised && words >= origins[0]!.words) };
  });
}

export async function raised(snapshot: Snapshot, failure: Failure): Promise<Findings> {
  const frames = lastOfEach(failure.frames, locationOf);
  const located = await mapInTurn(frames.slice(0, MAX_FRAMES), (frame) => locate(snapshot, frame));
  const places = located.filter((place) => place !== undefined);
  const [innermost] = places;

  const drafts: CitationDraft[] = [];
  const raise = innermost && raisedIn(snapshot, innermost, failure);
  if (raise) drafts.push(leading(innermost.path, raise.startLine, raise.endLine, "raises this error"));
  else if (!located[0]?.isQuoted) {
    // The message may have been made elsewhere than the trace shows, as Go's errors are. Beside a frame, only a raise counts.
    drafts.push(...originDrafts(snapshot, failure).filter(({ type }) => type === "raise" || !innermost));
  }
  for (const { path, line } of places.slice(raise ? 1 : 0)) {
    const frame = { path, startLine: line, type: "reference", reason: "frame", score: 0.6 };
    drafts.push(drafts.length === 0 ? leading(path, line, line, "innermost frame here", "reference") : frame);
  }
  const outside = located.length - places.length;
  const notes = [
    outside > 0 && `${counted(outside, "frame")} outside this repository`,
    frames.length > MAX_FRAMES && `only the innermost ${MAX_FRAMES} frames were followed`,
    places.some(({ frame, line }) => frame.line !== line) &&
    "line numbers differ from the trace, which may be of another version",
  ].filter((note) => note !== false);
  return { results: joinResults(await citeLines(snapshot, drafts)), notes };
}
