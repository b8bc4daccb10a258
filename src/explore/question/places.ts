/** Finds the phrases that say where to look: `in server/queues`, `only the frontend`, `outside of tests`. */
import { type Lookup, phraseFinder, setOf, type Word } from "./words.ts";

/** A part of a repository that is known by what its files are, wherever they lie. */
export type Area = "tests" | "docs" | "source" | "frontend" | "backend" | "vendored" | "generated";

export interface Place {
  /** An area, or a path as it was written. */
  name: string;
  area?: Area;
  /** The answer is to come from everywhere else. */
  isExcluded: boolean;
  /** The whole phrase, and the word in it that names the place. */
  words: Word[];
  head: Word;
  /** A plain word that may as well be a topic: `in cache`, where some folder is named so. */
  isDoubtful: boolean;
}

const AREAS: Record<Area, string> = {
  tests: "tests specs unit+test test+code test+file test+suite test+folder test+directory тест*",
  docs: "docs documentation документаци*",
  source: "production+code prod+code application+code",
  frontend: "frontend front-end front+end client-side client+side фронтенд*",
  backend: "backend back-end back+end server-side server+side бэкенд* бекенд*",
  vendored: "vendored+code vendored+file third-party+code",
  generated: "generated+code generated+file",
};
const EXCLUDES = `not+in not+under not+from not+inside but+not not outside outside+of excluding exclude except except+in
  except+for other+than other+than+in apart+from besides ignoring ignore skipping skip without no кроме вне без не+в исключая`;
const LIMITS =
  "only just only+in just+in only+from only+under only+within only+on limited+to restricted+to только только+в";
const LOCATES = "in under inside within across on from в во на внутри";
const ARTICLES = setOf("the our any all");
const FOLDER_WORDS = setOf("folder directory dir package module app папке каталоге пакете модуле");
const TRAILING_WORDS = setOf("code file files only side");
const CONJUNCTIONS = setOf("and or и или");
/** After a place come only words that start the next part of the sentence. In `in test mode` there is no place. */
const FOLLOWS_PLACE =
  /^(?:and|or|but|that|which|who|where|what|how|is|are|do|does|for|to|with|please|и|или|кто|где)$|(?:ed|[^s]s)$/;

/** `asks` is false for a text that may describe a bug. A path in the middle of that is a clue, and not a limit. */
export function findPlaces(words: Word[], asks: boolean, lookup?: Lookup): Place[] {
  const find = phraseFinder(words);
  const areas = Object.entries(AREAS).flatMap(([area, list]) =>
    find(list).map((span) => ({ ...span, area: area as Area }))
  );
  const openers = [EXCLUDES, LIMITS, LOCATES].flatMap((list) => find(list).map((span) => ({ ...span, list })))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const places: Place[] = [];
  const isTaken = (at: number): boolean => places.some((place) => place.words.includes(words[at]!));

  /** Reads the place at `at`, which the words from `start` lead up to. Returns the position after it. */
  function readPlace(start: number, at: number, list: string): number | undefined {
    while (ARTICLES.has(words[at]?.lower ?? "")) at++;
    const isFolderFirst = FOLDER_WORDS.has(words[at]?.lower ?? "") && at + 1 < words.length;
    const head = words[isFolderFirst ? ++at : at];
    if (!head) return undefined;
    const area = areas.findLast((span) => span.start === at);
    let end = area?.end ?? at + 1;
    const follows = (set: ReadonlySet<string>): boolean =>
      !words[end - 1]!.endsClause && set.has(words[end]?.lower ?? "");
    const isFolder = isFolderFirst || follows(FOLDER_WORDS);
    while (follows(FOLDER_WORDS) || follows(TRAILING_WORDS)) end++;
    const isPath = head.shape === "path";
    if (!area && !(lookup ? lookup.paths(head.text).length > 0 : isPath)) return undefined;
    const endsClause = end === words.length || words[end - 1]!.endsClause || follows(CONJUNCTIONS) ||
      openers.some((opener) => opener.start === end && opener.list !== LOCATES);
    if (!endsClause && !(asks && (isPath || isFolder || FOLLOWS_PLACE.test(words[end]!.lower)))) return undefined;
    // `import from x.py` and `depends on x.py` name what is imported.
    if (!area && /^(?:on|from)$/.test(words[start]!.lower) && /\.\w+$/.test(head.text)) return undefined;
    const isMarked = isFolder || words[end - 1]!.lower === "only" || (asks && list !== LOCATES);
    places.push({
      name: area?.area ?? head.text,
      area: area?.area,
      isExcluded: list === EXCLUDES,
      words: words.slice(start, end),
      head,
      isDoubtful: !area && !isPath && !isMarked,
    });
    return end;
  }

  for (const { start, end, list } of openers) {
    // `skip tests` alone describes a change.
    if (isTaken(start) || (start === 0 && !asks && list === EXCLUDES)) continue;
    let next = readPlace(start, end, list);
    while (next !== undefined && CONJUNCTIONS.has(words[next]?.lower ?? "")) {
      const isAnotherPlace = list === EXCLUDES || words[next + 1]?.shape === "path";
      next = isAnotherPlace ? readPlace(next, next + 1, list) : undefined;
    }
  }
  words.forEach((head, at) => {
    const isNonTest = head.lower === "non-test";
    const area = areas.find(({ end }) => end === at && at === words.length - 1 && head.lower === "only");
    if (isTaken(at) || !(isNonTest || area)) return;
    const start = area?.start ?? at - Number(words[at - 1]?.lower === "in");
    const name = area?.area ?? "tests";
    places.push({
      name,
      area: name,
      isExcluded: isNonTest,
      words: words.slice(start, at + 1),
      head,
      isDoubtful: false,
    });
  });
  return places;
}
