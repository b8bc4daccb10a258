/** Reads the lines that a report points to outside its tracebacks: by a link such as `tax.py#L12-L20`, or in words. */

export interface CitedLines {
  path: string;
  first: number;
  last: number;
}

const MAX_CITED = 12;
const PATH = String.raw`(?<![\w./-])(?<path>[\w./-]{1,300}\.[a-z]{1,6})`;
const LINES = String.raw`[Ll]ines? (?<first>\d{1,6})(?: ?- ?(?<last>\d{1,6}))?`;
const PATTERNS = [
  String.raw`${PATH}#L(?<first>\d{1,6})(?:C\d+)?(?:-L?(?<last>\d{1,6}))?`,
  `${PATH}\`?,? \\(?(?:(?:at|on|in|around) )?${LINES}`,
  `${LINES} (?:of|in) \`?${PATH}`,
];

/** The paths are as written. */
export function parseCitedLines(text: string): CitedLines[] {
  if (!/#L\d|[Ll]ines? \d/.test(text)) return [];
  return PATTERNS.flatMap((pattern) => [...text.matchAll(new RegExp(pattern, "g"))]).slice(0, MAX_CITED).map(
    (match) => {
      const { path, first, last = first } = match.groups!;
      return { path: path!, first: Number(first), last: Math.max(Number(first), Number(last)) };
    },
  );
}

/** Lines move from one version to the next, so a citation this many lines away still counts half. */
const HALF_DISTANCE = 10;

/** 1 if the lines overlap cited ones, and less the further they are from any. */
export function nearnessTo(cited: CitedLines[], first: number, last: number): number {
  let nearness = 0;
  for (const lines of cited) {
    const distance = Math.max(0, lines.first - last, first - lines.last);
    nearness = Math.max(nearness, HALF_DISTANCE / (HALF_DISTANCE + distance));
  }
  return nearness;
}
