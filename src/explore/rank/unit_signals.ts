/** The signals that rank the functions and other units of the best files against each other. */
import type { Definition } from "../../syntax/facts.ts";
import type { Candidate, Hit } from "./candidate.ts";
import type { Evidence } from "./evidence.ts";
import { ln, most } from "./numbers.ts";
import type { Phrase } from "./query.ts";
import { type Named, ownerOf } from "./relations.ts";
import { plain, relative, type Signal, type Signals } from "./signals.ts";
import { matchName } from "./spelled.ts";
import { isCallable } from "./units.ts";

export interface Place {
  candidate: Candidate;
  hit: Hit;
  /** The probability that its file is the one that is wanted. */
  fileOdds: number;
  /** The best `all` of any unit in its file. */
  fileBest: number;
}

type UnitSignal = Signal<Place, Evidence>;

function ofDefinition(valueOf: (definition: Definition, evidence: Evidence) => number | boolean): UnitSignal {
  return plain(({ hit: { unit: { definition } } }, evidence) => definition ? valueOf(definition, evidence) : 0);
}

function isNamed(valueOf: (named: Named) => number): UnitSignal {
  return plain(({ candidate, hit }, { named }) =>
    ln(1 + most(named.get(candidate) ?? [], (entry) => entry.definition === hit.unit.definition ? valueOf(entry) : 0)) /
    2
  );
}

function holds(kind: Phrase["kind"]): UnitSignal {
  return plain(({ hit }) => ln(1 + hit.phrases[kind]));
}

export const UNIT_SIGNALS: Signals<Place, Evidence> = {
  file: plain(({ fileOdds }) => ln(fileOdds + 1e-9) / 3),
  rivals: plain(({ candidate }) => ln(candidate.hits.length) / 3),
  unitWords: relative(({ hit }) => hit.all),
  unitTitle: relative(({ hit }) => hit.title),
  unitProse: relative(({ hit }) => hit.prose),
  unitCode: relative(({ hit }) => hit.code),
  unitCover: relative(({ hit }) => hit.titleCover),
  unitSummary: relative(({ hit }) => hit.described),
  bestInFile: plain(({ hit, fileBest }) => hit.all / (fileBest + 1e-9)),
  nameTitle: relative(({ hit }) => hit.name.title),
  nameWords: relative(({ hit }) => hit.name.all),
  nameInTitle: plain(({ hit }) => hit.name.inTitle),
  nameInQuery: plain(({ hit }) => hit.name.inQuery),
  namedInTitle: isNamed((named) => named.title),
  namedInProse: isNamed((named) => named.prose),
  namedInCode: isNamed((named) => named.code),
  namedQualified: isNamed((named) => named.isQualified ? named.all : 0),
  ownerNamed: ofDefinition((definition, { clues }) =>
    ln(1 + (clues.query.names.get(ownerOf(definition))?.weights.all ?? 0))
  ),
  ownerInTitle: ofDefinition((definition, { clues }) => matchName(clues, ownerOf(definition)).inTitle),
  ownerIsBase: ofDefinition((definition, { relations }) => relations.bases.get(ownerOf(definition)) ?? 0),
  isCallee: ofDefinition(({ name }, { relations }) => relations.callees.get(name) ?? 0),
  frame: plain(({ hit }) => hit.frame),
  inTrace: plain(({ hit }) => hit.frame > 0),
  unitTitlePairs: holds("titlePair"),
  unitProsePairs: holds("prosePair"),
  unitMessage: holds("message"),
  unitCodeLines: holds("codeLine"),
  isFunction: ofDefinition(isCallable),
  isType: ofDefinition(({ kind }) => kind === "class" || kind === "type"),
  isWindow: plain(({ hit }) => !hit.unit.definition),
  isConstructor: ofDefinition((definition) =>
    /^(?:__init__|__new__|constructor|new|initialize)$/.test(definition.name) || definition.name === ownerOf(definition)
  ),
  isPrivate: ofDefinition(({ name }) => /^_[^_]/.test(name)),
  isPrototype: ofDefinition(({ declaration }) => declaration ?? false),
  length: plain(({ hit }) => ln(5 + hit.unit.words) / 4),
  bodyLines: ofDefinition((d) =>
    isCallable(d) ? ln(1 + Math.max(0, d.endLine - Math.max(d.signatureEnd, d.doc?.[1] ?? 0))) / 3 : 0
  ),
};

/** The units worth weighing: the best-matching ones of the likeliest files. `odds` are those of `candidates`. */
export function placesOf(candidates: Candidate[], odds: number[], fileCount: number): Place[] {
  const order = [...candidates.keys()].sort((a, b) => odds[b]! - odds[a]! || a - b).slice(0, fileCount);
  return order.flatMap((position, rank) => {
    const candidate = candidates[position]!;
    const promise = (hit: Hit): number => hit.all + 2 * hit.name.all + 100 * hit.frame;
    const hits = candidate.hits.toSorted((a, b) => promise(b) - promise(a)).slice(
      0,
      Math.ceil(UNITS_OF_BEST_FILE / (1 + rank)),
    );
    const fileBest = most(hits, (hit) => hit.all);
    return hits.map((hit) => ({ candidate, hit, fileOdds: odds[position]!, fileBest }));
  });
}

const UNITS_OF_BEST_FILE = 60;
