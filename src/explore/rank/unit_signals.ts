/** The signals that rank the functions and other units of the best files against each other. */
import type { Definition } from "../../syntax/facts.ts";
import { type Candidate, type Hit, promiseOf } from "./candidate.ts";
import type { Weights } from "./concepts.ts";
import type { Evidence } from "./evidence.ts";
import { ownerOf } from "./named.ts";
import { ln, most, softmax } from "./numbers.ts";
import { merged, plain, relative, type Signal, type Signals } from "./signals.ts";
import { matchName } from "./spelled.ts";
import { isCallable } from "./units.ts";

export interface Place {
  candidate: Candidate;
  hit: Hit;
  /** The probability that its file is the one that is wanted. */
  fileOdds: number;
  /** The unit of its file that matches best. */
  best: Hit;
}

/** Units are weighed in this many files: so many of the first, half as many of the next, and so on. */
const CITED_FILES = 14;
const UNITS_OF_BEST_FILE = { question: 20, report: 60 };
const NEAR_LINES = 80;
const CONSTRUCTOR = /^(?:__init__|__new__|constructor|new|initialize)$/;

type UnitSignal = Signal<Place, Evidence>;

function ofDefinition(valueOf: (definition: Definition, evidence: Evidence) => number | boolean): UnitSignal {
  return plain(({ hit: { unit: { definition } } }, evidence) => definition ? valueOf(definition, evidence) : 0);
}

function namedIn(field: keyof Weights): UnitSignal {
  return plain(({ candidate, hit }, { named }) => {
    const worth = most(
      named.get(candidate) ?? [],
      (entry) => entry.definition === hit.unit.definition ? entry.weights[field] : 0,
    );
    return ln(1 + worth) / 2;
  });
}

function bodyLinesOf(definition: Definition): number {
  const { endLine, signatureEnd, doc } = definition;
  return isCallable(definition) ? Math.max(0, endLine - Math.max(signatureEnd, doc?.[1] ?? 0)) : 0;
}

export const UNIT_SIGNAL_GROUPS: Record<string, Signals<Place, Evidence>> = {
  file: {
    file: plain(({ fileOdds }) => ln(fileOdds + 1e-9) / 3),
    rivals: plain(({ candidate }) => ln(candidate.hits.length) / 3),
  },
  words: {
    body: plain(({ hit }) => hit.body),
    title: relative(({ hit }) => hit.title),
    prose: relative(({ hit }) => hit.prose),
    summary: relative(({ hit }) => hit.summary),
    bestInFile: plain(({ hit, best }) => hit.all / (best.all + 1e-9)),
    nearBest: plain(({ hit, best }) => hit !== best && Math.abs(hit.unit.startLine - best.unit.startLine) < NEAR_LINES),
  },
  names: {
    wordsInTitle: plain(({ hit }) => hit.name.inTitle),
    wordsInQuery: plain(({ hit }) => hit.name.inQuery),
    nameRarity: relative(({ hit }) => hit.name.title),
    namedInTitle: namedIn("title"),
    namedInProse: namedIn("prose"),
    ownerNamed: ofDefinition((definition, { clues }) =>
      ln(1 + (clues.query.names.get(ownerOf(definition))?.weights.all ?? 0))
    ),
    ownerWords: ofDefinition((definition, { clues }) => {
      const { all, inQuery } = matchName(clues, ownerOf(definition));
      return all * inQuery;
    }),
  },
  traceback: {
    frame: plain(({ hit }) => hit.frame),
    inTrace: plain(({ hit }) => hit.frame > 0),
  },
  phrases: {
    pairs: plain(({ hit }) => ln(1 + hit.phrases.titlePair)),
    quoted: plain(({ hit }) => ln(1 + hit.phrases.message)),
    pasted: plain(({ hit }) => ln(1 + hit.phrases.codeLine)),
  },
  graph: {
    isCalled: ofDefinition(({ name }, { relations }) =>
      Math.max(relations.nearby.get(name) ?? 0, relations.callees.get(name) ?? 0)
    ),
  },
  shape: {
    isWindow: plain(({ hit }) => !hit.unit.definition),
    isType: ofDefinition(({ kind }) => kind === "class" || kind === "type"),
    isConstructor: ofDefinition((definition) =>
      CONSTRUCTOR.test(definition.name) || definition.name === ownerOf(definition)
    ),
    isPrototype: ofDefinition(({ declaration }) => declaration ?? false),
    bodyLines: ofDefinition((definition) => ln(1 + bodyLinesOf(definition)) / 3),
    ownBranches: plain(({ hit }) => ln(1 + hit.unit.branches) / 2),
  },
};

export const UNIT_SIGNALS: Signals<Place, Evidence> = merged(UNIT_SIGNAL_GROUPS);

/** The units worth weighing: the most promising ones of the best files, file by file. */
export function placesOf({ candidates, clues }: Evidence, fileScores: number[]): Place[] {
  const odds = softmax(fileScores);
  const order = [...odds.keys()].sort((a, b) => fileScores[b]! - fileScores[a]! || a - b);
  return order.slice(0, CITED_FILES).flatMap((position, rank) => {
    const candidate = candidates[position]!;
    const hits = candidate.hits.toSorted((a, b) => promiseOf(b) - promiseOf(a) || a.unit.startLine - b.unit.startLine)
      .slice(0, Math.ceil(UNITS_OF_BEST_FILE[clues.query.kind] / (1 + rank)));
    const best = hits.reduce((best, hit) => hit.all > best.all ? hit : best, hits[0]!);
    return hits.map((hit) => ({ candidate, hit, fileOdds: odds[position]!, best }));
  });
}
