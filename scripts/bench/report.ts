/** Turns the results into the tables of `docs/performance.md`. */
import { INTERFACES } from "./interfaces.ts";
import { PEER_NAMES } from "./peers.ts";
import { run } from "./process.ts";
import { medianOf, PATTERN_WORK_PREFIX, type TreeResult, Work } from "./results.ts";
import { figure, megabytes, tableOf } from "./tables.ts";

const PAGE = `${import.meta.dirname}/../../docs/performance.md`;
const MARKER = "<!-- The benchmark writes the rest of this page. -->";
const SIZES = [
  { title: "Small trees", maxFiles: 4000 },
  { title: "Medium trees", maxFiles: 30_000 },
  { title: "Large trees", maxFiles: Infinity },
];

/** A cell of a tree's table. */
type Cell = [work: string, contender: string];
/** A row of the summary, which is the first cell divided by the second. */
type Ratio = [label: string, dividend: Cell, divisor: Cell];

function speed(label: string, work: string, ours: string, peer: string): Ratio {
  return [`${label}: speed against ${peer}`, [work, peer], [work, ours]];
}

function ratiosFor(patternWork: string[]): Ratio[] {
  const { NEW_QUESTION, REAL_GREPS, MEMORY } = Work;
  return [
    ["a new question as a command: time in ripgrep searches", [NEW_QUESTION, "bun"], [NEW_QUESTION, "ripgrep"]],
    speed("a new question as a command", NEW_QUESTION, "bun", "ripgrep"),
    speed("a new question as a command", NEW_QUESTION, "bun", "codegraph"),
    speed("a new question over MCP", NEW_QUESTION, "mcp", "ripgrep"),
    speed("a new question over MCP", NEW_QUESTION, "mcp", "codegraph MCP"),
    ["a command after an edit: time against before", [Work.AFTER_EDIT, "bun"], [Work.BEFORE_EDIT, "bun"]],
    ["the same for a TypeScript file", [Work.AFTER_TYPESCRIPT_EDIT, "bun"], [Work.BEFORE_TYPESCRIPT_EDIT, "bun"]],
    speed("an agent's real greps as commands", REAL_GREPS, "bun", "ripgrep"),
    speed("an agent's real greps over MCP", REAL_GREPS, "mcp", "ripgrep"),
    ...patternWork.flatMap((work) => [
      speed(`${work} as a command`, work, "bun", "ripgrep"),
      speed(`${work} with a daemon`, work, "bun-daemon", "ripgrep"),
    ]),
    speed(Work.UNNARROWABLE, Work.UNNARROWABLE, "bun", "ripgrep"),
    speed("index", Work.INDEX, "bun", "codegraph"),
    ["the MCP server's memory: share of codegraph's", [MEMORY, "mcp"], [MEMORY, "codegraph MCP"]],
  ];
}

function workIn(trees: TreeResult[]): string[] {
  return [...new Set(trees.flatMap(({ figures }) => Object.keys(figures)))];
}

function summaryOf(trees: TreeResult[]): string {
  const ratios = ratiosFor(workIn(trees).filter((work) => work.startsWith(PATTERN_WORK_PREFIX)));
  const rows = ratios.map(([label, dividend, divisor]) => [
    label,
    ...trees.map((tree) => figure(medianOf([tree], ...dividend) / medianOf([tree], ...divisor), "x")),
  ]);
  const caption = "## Against the peers\n\nThe Bun binary. A speed below 1x is a loss.";
  return tableOf(caption, ["work", ...trees.map(({ name }) => name)], rows);
}

function detailsOf(title: string, trees: TreeResult[]): string {
  const contenders = [...Object.keys(INTERFACES), ...PEER_NAMES];
  const rows = workIn(trees).map((work) => [work, ...contenders.map((name) => figure(medianOf(trees, work, name)))]);
  const described = trees.map(({ name, files, bytes }) => `${name} (${figure(files)} text files, ${megabytes(bytes)})`);
  const counts = (key: "rounds" | "operationRounds"): string =>
    [...new Set(trees.map((tree) => tree[key]))].join(" or ");
  const caption = `## ${title}\n\nMedian milliseconds on ${described.join(", ")}. ` +
    `Rounds on each tree: ${counts("rounds")}, and ${
      counts("operationRounds")
    } for the rows that are only an operation's name.`;
  return tableOf(caption, ["work", ...contenders], rows);
}

export function reportOf(machine: string, results: TreeResult[]): string {
  const trees = results.toSorted((a, b) => a.files - b.files);
  const bySize = Map.groupBy(trees, ({ files }) => SIZES.find(({ maxFiles }) => files <= maxFiles)!.title);
  const details = Array.from(bySize, ([title, trees]) => detailsOf(title, trees));
  return [`${machine}\n`, summaryOf(trees), ...details].filter(Boolean).join("\n");
}

export async function writePage(report: string): Promise<void> {
  const [method] = Deno.readTextFileSync(PAGE).split(MARKER);
  Deno.writeTextFileSync(PAGE, `${method}${MARKER}\n\n${report}`);
  await run([Deno.execPath(), "fmt", "--quiet", PAGE], { cwd: import.meta.dirname! });
}
