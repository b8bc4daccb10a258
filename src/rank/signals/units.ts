/** The signals that rank the functions and other units of one file against each other. */
import type { Definition } from "../../syntax/facts.ts";
import type { Hit } from "../candidates/candidate.ts";
import type { Evidence } from "../candidates/evidence.ts";
import { ownerNameOf } from "../candidates/named.ts";
import { ln, most, sum } from "../model/numbers.ts";
import type { Place } from "../candidates/places.ts";
import type { Unit } from "../candidates/units.ts";
import { merged, plain, relative, type Signal, type Signals } from "./signal.ts";
import { formsIn, matchName, stemsOf } from "../query/name_match.ts";
import { isFunction } from "../regions/regions.ts";

/** A rival this many lines away counts half as near. */
const NEAR_LINES = 30;
/** The calls of this many of a file's most promising units are followed. */
const CALLERS = 3;
/** A shorter name stands inside other words by chance. */
const MIN_CALLED_CHARS = 4;

type UnitSignal = Signal<Place, Evidence>;

function ofDefinition(valueOf: (definition: Definition, evidence: Evidence) => number | boolean): UnitSignal {
  return plain(({ hit: { unit: { definition } } }, evidence) => definition ? valueOf(definition, evidence) : 0);
}

/** As a share of the best value among the units of its file. */
function shareInFile(valueOf: (hit: Hit) => number): UnitSignal {
  return plain(({ hit, rivals }) => valueOf(hit) / (most(rivals, (rival) => valueOf(rival.hit)) + 1e-9));
}

/** How much the query stresses the name, if it writes it as code. */
function stressOf(name: string, { clues }: Evidence, field: "all" | "title" = "all"): number {
  return ln(1 + (clues.query.names.get(name)?.weights[field] ?? 0));
}

/** The rough probability that the wanted unit is another one close by. */
function nearRivals({ hit, rivals }: Place): number {
  const { startLine, endLine } = hit.unit;
  return Math.sqrt(sum(rivals, ({ hit: other, roughOdds }) => {
    const distance = Math.max(0, other.unit.startLine - endLine, startLine - other.unit.endLine);
    return other === hit ? 0 : roughOdds / (1 + distance / NEAR_LINES);
  }));
}

const bodies = new WeakMap<Unit, string>();

/** The rough probability that the wanted unit is a function of the same file that uses this one. */
function usedByRivals({ candidate: { shape: { source } }, hit, rivals }: Place): number {
  const name = hit.unit.definition?.name;
  if (!name || name.length < MIN_CALLED_CHARS) return 0;
  return Math.sqrt(sum(rivals.slice(0, CALLERS), ({ hit: { unit }, roughOdds }) => {
    if (!unit.definition || !isFunction(unit.definition) || unit.definition.name === name) return 0;
    let body = bodies.get(unit);
    if (body === undefined) bodies.set(unit, body = source.lines(unit.startLine, unit.endLine).join("\n"));
    return body.includes(name) ? roughOdds : 0;
  }));
}

function bodyLinesOf(definition: Definition): number {
  const { endLine, signatureEnd, doc } = definition;
  return isFunction(definition) ? Math.max(0, endLine - Math.max(signatureEnd, doc?.[1] ?? 0)) : 0;
}

export const UNIT_SIGNAL_GROUPS: Record<string, Signals<Place, Evidence>> = {
  words: {
    body: plain(({ hit }) => hit.body),
    title: relative(({ hit }) => hit.title),
    prose: relative(({ hit }) => hit.prose),
    summary: relative(({ hit }) => hit.summary),
    conditions: plain(({ hit }) => hit.conditions),
  },
  // The words that led to a file say little about which part of it is meant.
  contrast: {
    distinctive: plain(({ hit }) => hit.distinctive),
    mostDistinctive: shareInFile((hit) => hit.distinctive),
    focus: plain(({ hit }) => hit.focus),
    wordsOfPath: plain(({ hit }) => hit.ofPath),
    wordsOfFileNames: plain(({ hit }) => hit.ofFileNames),
  },
  names: {
    wordsInTitle: plain(({ hit }) => hit.name.inTitle),
    wordsInQuery: plain(({ hit }) => hit.name.inQuery),
    nameRarity: relative(({ hit }) => hit.name.title),
    unaskedName: ofDefinition(({ name }, { clues }) =>
      ln(1 + formsIn(clues, stemsOf(name)).filter((form) => !form).length)
    ),
    named: ofDefinition(({ name }, evidence) => stressOf(name, evidence)),
    namedInTitle: ofDefinition(({ name }, evidence) => stressOf(name, evidence, "title")),
    ownerNamed: ofDefinition((definition, evidence) => stressOf(ownerNameOf(definition), evidence)),
    ownerWords: ofDefinition((definition, { clues }) => {
      const { all, inQuery } = matchName(clues, ownerNameOf(definition));
      return all * inQuery;
    }),
  },
  pointers: {
    frame: plain(({ hit }) => hit.frame),
    inTrace: plain(({ hit }) => hit.frame > 0),
    cited: plain(({ hit }) => 2 * hit.cited),
  },
  neighbours: {
    nearRivals: plain(nearRivals),
    usedByRivals: plain(usedByRivals),
  },
  phrases: {
    pairs: plain(({ hit }) => ln(1 + hit.phrases.titlePair)),
    quoted: plain(({ hit }) => ln(1 + hit.phrases.message)),
    pasted: plain(({ hit }) => ln(1 + hit.phrases.codeLine)),
  },
  shape: {
    isWindow: plain(({ hit }) => !hit.unit.definition),
    isType: ofDefinition(({ kind }) => kind === "class" || kind === "type"),
    isValue: ofDefinition(({ kind }) => kind === "variable" || kind === "constant"),
    bodyLines: ofDefinition((definition) => ln(1 + bodyLinesOf(definition)) / 3),
    ownWords: plain(({ hit }) => ln(1 + hit.unit.words) / 3),
    docLines: ofDefinition(({ doc }) => doc ? ln(2 + doc[1] - doc[0]) / 2 : 0),
    isNested: plain(({ candidate: { shape: { definitions } }, hit: { unit: { definition } } }) => {
      const parent = definition && definitions[definition.parent];
      return parent !== undefined && isFunction(parent);
    }),
    ownBranches: plain(({ hit }) => ln(1 + hit.unit.branches) / 2),
  },
};

export const UNIT_SIGNALS: Signals<Place, Evidence> = merged(UNIT_SIGNAL_GROUPS);
