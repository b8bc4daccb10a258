/** The signals that rank the functions and other units of the best files against each other. */
import type { Definition } from "../../syntax/facts.ts";
import type { Weights } from "../query/concepts.ts";
import type { Evidence } from "../candidates/evidence.ts";
import { ownerNameOf } from "../candidates/named.ts";
import { ln, most } from "../model/numbers.ts";
import type { Place } from "../candidates/places.ts";
import { merged, plain, relative, type Signal, type Signals } from "./signal.ts";
import { matchName } from "../query/name_match.ts";
import { isFunction } from "../regions/regions.ts";

const NEAR_LINES = 80;
const CONSTRUCTOR = /^(?:__init__|__new__|constructor|new|initialize)$/;

type UnitSignal = Signal<Place, Evidence>;

function ofDefinition(valueOf: (definition: Definition, evidence: Evidence) => number | boolean): UnitSignal {
  return plain(({ hit: { unit: { definition } } }, evidence) => definition ? valueOf(definition, evidence) : 0);
}

function namedIn(field: keyof Weights): UnitSignal {
  return plain(({ candidate, hit }, { named }) => {
    const { list, ownerOf } = candidate.shape.units;
    const worth = most(
      named.get(candidate) ?? [],
      (entry) => list[ownerOf[entry.definition.nameLine]!] === hit.unit ? entry.weights[field] : 0,
    );
    return ln(1 + worth) / 2;
  });
}

function bodyLinesOf(definition: Definition): number {
  const { endLine, signatureEnd, doc } = definition;
  return isFunction(definition) ? Math.max(0, endLine - Math.max(signatureEnd, doc?.[1] ?? 0)) : 0;
}

export const UNIT_SIGNAL_GROUPS: Record<string, Signals<Place, Evidence>> = {
  file: {
    file: plain(({ fileOdds }) => ln(fileOdds + 1e-9) / 3),
    rivals: plain(({ candidate }) => ln(candidate.hits.length) / 3),
  },
  words: {
    body: plain(({ hit }) => hit.body),
    cover: plain(({ hit }) => hit.cover),
    coverShare: relative(({ hit }) => hit.cover),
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
      ln(1 + (clues.query.names.get(ownerNameOf(definition))?.weights.all ?? 0))
    ),
    ownerWords: ofDefinition((definition, { clues }) => {
      const { all, inQuery } = matchName(clues, ownerNameOf(definition));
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
  shape: {
    isWindow: plain(({ hit }) => !hit.unit.definition),
    isType: ofDefinition(({ kind }) => kind === "class" || kind === "type"),
    isConstructor: ofDefinition((definition) =>
      CONSTRUCTOR.test(definition.name) || definition.name === ownerNameOf(definition)
    ),
    isValue: ofDefinition(({ kind }) => kind === "variable" || kind === "constant"),
    bodyLines: ofDefinition((definition) => ln(1 + bodyLinesOf(definition)) / 3),
    ownBranches: plain(({ hit }) => ln(1 + hit.unit.branches) / 2),
  },
};

export const UNIT_SIGNALS: Signals<Place, Evidence> = merged(UNIT_SIGNAL_GROUPS);
