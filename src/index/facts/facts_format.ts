/**
 * The stored form of facts. It is JSON, but required fields are written as arrays without names, which takes a third of
 * the space.
 */
import type { Call, Definition, DefinitionKind, Outline } from "../../syntax/facts.ts";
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
