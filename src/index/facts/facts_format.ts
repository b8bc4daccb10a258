/**
 * The stored form of facts. It is JSON, but required fields are written as arrays without names, which takes a third of
 * the space.
 */
import {
  type Call,
  type Definition,
  type DefinitionKind,
  type Outline,
  type Part,
  type Typing,
  TYPING_ROLES,
} from "../../syntax/facts.ts";
import { decodeJson, encodeJson } from "../store/store.ts";

type DefinitionRow = [
  name: string,
  /** Empty if it is the name. */
  symbol: string,
  kind: DefinitionKind,
  startLine: number,
  /** These three are counted from `startLine`. */
  end: number,
  nameAt: number,
  signatureEnd: number,
  parent: number,
  rest?: Partial<Definition>,
];

export function encodeOutline({ definitions, ...rest }: Outline): Uint8Array {
  const rows = definitions.map((definition): DefinitionRow => {
    const { name, symbol, kind, startLine, endLine, nameLine, signatureEnd, parent, ...optional } = definition;
    const offsets = [endLine - startLine, nameLine - startLine, signatureEnd - startLine] as const;
    const row: DefinitionRow = [name, symbol === name ? "" : symbol, kind, startLine, ...offsets, parent];
    if (Object.keys(optional).length > 0) row.push(optional);
    return row;
  });
  return encodeJson([rows, rest]);
}

export function decodeOutline(bytes: Uint8Array): Outline {
  const [rows, rest] = decodeJson<[DefinitionRow[], Omit<Outline, "definitions">]>(bytes);
  const definitions = rows.map((row): Definition => {
    const startLine = row[3];
    const definition = {
      name: row[0],
      symbol: row[1] || row[0],
      kind: row[2],
      startLine,
      endLine: startLine + row[4],
      nameLine: startLine + row[5],
      signatureEnd: startLine + row[6],
      parent: row[7],
    };
    return row[8] ? Object.assign(definition, row[8]) : definition;
  });
  return { definitions, ...rest };
}

const CALL_FIELDS = 6;

/**
 * Encodes a table of names, and six numbers for each call. The line, the caller and the offset of the arguments are
 * stored as differences from the previous call.
 */
export function encodeCalls(calls: Call[]): Uint8Array {
  const names = new Map<string, number>();
  const idOf = (name: string): number => names.get(name) ?? names.set(name, names.size).size - 1;
  const numbers: number[] = [];
  let previous = { line: 0, caller: 0, argumentsStart: 0 };
  for (const call of calls) {
    const { name, receiver, line, caller, argumentsStart, argumentsEnd } = call;
    numbers.push(idOf(name), idOf(receiver), line - previous.line, caller - previous.caller);
    numbers.push(argumentsStart - previous.argumentsStart, argumentsEnd - argumentsStart);
    previous = call;
  }
  return encodeJson([[...names.keys()], numbers]);
}

export function decodeCalls(bytes: Uint8Array): Call[] {
  const [names, numbers] = decodeJson<[string[], number[]]>(bytes);
  const calls: Call[] = [];
  for (let i = 0, line = 0, caller = 0, start = 0; i < numbers.length; i += CALL_FIELDS) {
    calls.push({
      name: names[numbers[i]!]!,
      receiver: names[numbers[i + 1]!]!,
      line: line += numbers[i + 2]!,
      caller: caller += numbers[i + 3]!,
      argumentsStart: start += numbers[i + 4]!,
      argumentsEnd: start + numbers[i + 5]!,
    });
  }
  return calls;
}

/** These bits follow those of the role in a typing's first number, and tell which optional fields come after it. */
const HAS = { scope: 8, type: 16, value: 32, parts: 64 };
const STRETCHES = ["scope", "type", "value"] as const;

/**
 * Encodes a table of names, and a flat list with a few entries for each typing: its role, name, start and owner, the
 * last two as differences from the previous typing; then each stretch as a distance from the start and a length; then
 * its parts. A scope is left out if it is that of the previous typing.
 */
export function encodeTypings(typings: Typing[]): Uint8Array {
  const names = new Map<string, number>();
  const entries: (number | Part[])[] = [];
  let previous: Typing | undefined;
  for (const typing of typings) {
    const { name, role, start, owner, parts } = typing;
    if (!names.has(name)) names.set(name, names.size);
    const isSameScope = previous?.scope[0] === typing.scope[0] && previous.scope[1] === typing.scope[1];
    const stored = STRETCHES.filter((key) => key === "scope" ? !isSameScope : typing[key]);
    const flags = stored.reduce((sum, key) => sum + HAS[key], TYPING_ROLES.indexOf(role) + (parts ? HAS.parts : 0));
    entries.push(flags, names.get(name)!, start - (previous?.start ?? 0), owner - (previous?.owner ?? 0));
    for (const [from, to] of stored.map((key) => typing[key]!)) entries.push(from - start, to - from);
    if (parts) entries.push(parts);
    previous = typing;
  }
  return encodeJson([[...names.keys()], entries]);
}

export function decodeTypings(bytes: Uint8Array): Typing[] {
  const [names, entries] = decodeJson<[string[], (number | Part[])[]]>(bytes);
  const typings: Typing[] = [];
  let at = 0;
  const next = () => entries[at++] as number;
  while (at < entries.length) {
    const previous = typings.at(-1);
    const flags = next();
    const typing: Typing = {
      name: names[next()]!,
      role: TYPING_ROLES[flags % HAS.scope]!,
      start: (previous?.start ?? 0) + next(),
      scope: previous?.scope ?? [0, 0],
      owner: (previous?.owner ?? 0) + next(),
    };
    for (const key of STRETCHES) {
      if (!(flags & HAS[key])) continue;
      const from = typing.start + next();
      typing[key] = [from, from + next()];
    }
    if (flags & HAS.parts) typing.parts = entries[at++] as Part[];
    typings.push(typing);
  }
  return typings;
}
