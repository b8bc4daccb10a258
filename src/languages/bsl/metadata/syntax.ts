/** Facts of the metadata of a 1C:Enterprise configuration. A file's root element says what it describes. */
import { type Facts, NONE, withSyntaxError } from "../../../syntax/facts.ts";
import type { Extractor } from "../../../syntax/syntax.ts";
import { homeOf, symbolOfHome } from "../modules.ts";
import { FactsBuilder } from "./builder.ts";
import { readForm } from "./forms.ts";
import { displayName } from "./names.ts";
import { readObject, readPredefined } from "./objects.ts";
import { readRights } from "./rights.ts";
import { type Element, leavesOf, MAX_DEPTH, parseXml } from "./xml.ts";

type Reader = (facts: FactsBuilder, root: Element, path: string) => void;

/** Reads a file that does not say whose it is. Its definition is named after its path. */
function partReader(noun: string, read: (facts: FactsBuilder, root: Element, index: number) => void): Reader {
  return (facts, root, path) => {
    const home = homeOf(path);
    const symbol = home ? symbolOfHome(home) : /Forms\/([^/]+)/.exec(path)?.[1] ?? noun;
    const summary = `${noun} ${symbol}`;
    // The object's own file defines the name, so this one is kept from doing it again.
    read(facts, root, facts.define(root, NONE, { name: summary, symbol, kind: "section", noun, summary }));
  };
}

function readQueries(facts: FactsBuilder, root: Element): void {
  for (const leaf of leavesOf(root)) if (leaf.tag === "query") facts.linkQuery(leaf);
}

function readExchangeContent(facts: FactsBuilder, root: Element): void {
  for (const { text, startLine } of leavesOf(root)) {
    facts.link(text, startLine, "content", `content ${displayName(text)}`);
  }
}

const readFormFile = partReader("form", readForm);
const READERS = new Map<string, Reader>([
  ["MetaDataObject", (facts, root, path) => root.children[0] && readObject(facts, root.children[0], path)],
  ["mdclass", readObject],
  ["Form", readFormFile],
  ["form", readFormFile],
  ["Rights", partReader("rights of", readRights)],
  ["DataCompositionSchema", partReader("report schema", readQueries)],
  ["PredefinedData", partReader("predefined items of", readPredefined)],
  ["ExchangePlanContent", partReader("content of", readExchangeContent)],
]);

/** Captures the root element's namespace prefix, or its name if it has none. Its namespace must be one of 1C's. */
const ROOT = /<(\w+)[^<>]*\.1c\.ru\//;
const ROOT_REACH_CHARS = 2000;

function extract(text: string, path: string): Facts {
  const facts = new FactsBuilder();
  const read = READERS.get(ROOT.exec(text.slice(0, ROOT_REACH_CHARS))?.[1] ?? "");
  // EDT keeps the copy of an extended form in a folder of its own.
  if (!read || path.includes("/BaseForm/")) return facts.finish();
  const { root, unclosedLine, isTooDeep } = parseXml(text);
  if (isTooDeep) return { ...facts.finish(), skipped: `nested more than ${MAX_DEPTH} elements deep` };
  if (root) read(facts, root, path);
  return withSyntaxError(facts.finish(), unclosedLine);
}

export const syntax: Extractor = { extract, mask: (text) => text };
