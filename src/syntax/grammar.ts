/**
 * Reads the names of a grammar's node types and fields from its `TSLanguage` struct, which is laid out in
 * tree-sitter's `parser.h`. The offsets hold for ABI versions 14 and 15.
 */

export interface Grammar {
  /** The type of each of the parser's symbols. Symbols that a query cannot tell apart share a type. */
  typeOfSymbol: Uint16Array;
  /** By type: its name, in quotes if the node is anonymous. */
  typeNames: string[];
  /** By type: 1 if the node is named. */
  named: Uint8Array;
  /** By field. Field 0 stands for none. */
  fieldNames: string[];
  /** Addresses of the tables that give a child its alias and its field. */
  aliasSequences: number;
  aliasSequenceLength: number;
  fieldSlices: number;
  fieldEntries: number;
}

export const ERROR_TYPE = 0;

const OFFSETS = {
  symbolCount: 4,
  aliasCount: 8,
  fieldCount: 32,
  aliasSequenceLength: 36,
  symbolNames: 56,
  fieldNames: 60,
  fieldSlices: 64,
  fieldEntries: 68,
  symbolMetadata: 72,
  aliasSequences: 84,
};

export function readGrammar(memory: ArrayBufferLike, address: number): Grammar {
  const view = new DataView(memory);
  const bytes = new Uint8Array(memory);
  const decoder = new TextDecoder();
  const member = (name: keyof typeof OFFSETS) => view.getUint32(address + OFFSETS[name], true);
  const stringAt = (table: number, index: number) => {
    const start = view.getUint32(table + 4 * index, true);
    return decoder.decode(bytes.subarray(start, bytes.indexOf(0, start)));
  };

  const types = new Map([["ERROR", ERROR_TYPE]]);
  const typeOfSymbol = new Uint16Array(0x10000);
  for (let symbol = 0; symbol < member("symbolCount") + member("aliasCount"); symbol++) {
    const metadata = member("symbolMetadata") + 3 * symbol;
    if (!bytes[metadata]) continue;
    const text = stringAt(member("symbolNames"), symbol);
    const name = bytes[metadata + 1] ? text : JSON.stringify(text);
    if (!types.has(name)) types.set(name, types.size);
    typeOfSymbol[symbol] = types.get(name)!;
  }

  const fieldNames = [""];
  for (let field = 1; field <= member("fieldCount"); field++) fieldNames.push(stringAt(member("fieldNames"), field));

  const typeNames = [...types.keys()];
  return {
    typeOfSymbol,
    typeNames,
    named: Uint8Array.from(typeNames, (name) => name.startsWith('"') ? 0 : 1),
    fieldNames,
    aliasSequences: member("aliasSequences"),
    aliasSequenceLength: view.getUint16(address + OFFSETS.aliasSequenceLength, true),
    fieldSlices: member("fieldSlices"),
    fieldEntries: member("fieldEntries"),
  };
}
