/**
 * Lists a file's facts, one a line. This is the form of the expected facts beside each language fixture.
 *
 *     deno run -A scripts/oracles/listing.ts FILE           the facts, then the masked code
 *     deno run -A scripts/oracles/listing.ts --tree FILE    the syntax tree, to write a query by
 */

import type { Node } from "web-tree-sitter";
import { extractFacts, maskCode, prepare } from "../../src/languages/extract.ts";
import type { Definition, Facts, Import } from "../../src/syntax/facts.ts";
import { languageOf } from "../../src/languages/table.ts";
import { Parser } from "../../src/syntax/parser.ts";

function words(...parts: unknown[]): string {
  return parts.filter(Boolean).join(" ");
}

function definitionLine(definition: Definition, facts: Facts): string {
  const { kind, symbol, startLine, endLine, nameLine, signatureEnd, doc, bases, intercepts } = definition;
  const parent = facts.definitions[definition.parent];
  return words(
    `${startLine}-${endLine} ${kind} ${symbol}`,
    !symbol.endsWith(definition.name) && `name=${definition.name}`,
    (nameLine !== startLine || signatureEnd !== startLine) && `signature=${nameLine}-${signatureEnd}`,
    parent && `in=${parent.name}`,
    doc && `doc=${doc.join("-")}`,
    bases && `bases=${bases.join(",")}`,
    definition.declaration && "declaration",
    definition.defaultExport && "default",
    definition.exportedAs && `exportedAs=${definition.exportedAs}`,
    intercepts && `intercepts=${intercepts.directive}:${intercepts.name}`,
  );
}

function importLine({ module, startLine, endLine, names, alias, reexport }: Import): string {
  const taken = names.map(({ name, alias }) => words(name, alias && `as ${alias}`)).join(", ");
  const verb = reexport ? "reexport" : "import";
  return words(`${startLine}-${endLine} ${verb} ${module}`, alias && `as ${alias}`, taken && `{${taken}}`);
}

/** The facts, then each line that masking changes. */
export async function listing(path: string, text: string): Promise<string> {
  const facts = await extractFacts(path, text);
  const calls = facts.calls.map(({ name, receiver, line, caller, argumentsStart, argumentsEnd }) => {
    const [first, ...more] = text.slice(argumentsStart, argumentsEnd).split("\n");
    const call = `${receiver && `${receiver}.`}${name}${first}${more.length > 0 ? "…" : ""}`;
    return words(`${line} call ${call}`, caller >= 0 && `from=${facts.definitions[caller]!.symbol}`);
  });
  const lines = text.split("\n");
  const masked = (await maskCode(path, text)).split("\n").map((line, index) => {
    return line !== lines[index] && line.trim() !== "" && `${index + 1} masked ${line.trim()}`;
  });
  return [
    facts.package && `package ${facts.package}`,
    facts.skipped && `skipped ${facts.skipped}`,
    facts.flaw && `${facts.flaw.cause} near line ${facts.flaw.line}`,
    ...facts.imports.map(importLine),
    ...facts.definitions.map((definition) => definitionLine(definition, facts)),
    ...calls,
    ...masked,
  ].filter(Boolean).join("\n") + "\n";
}

function printChildren(parent: Node, indent: string): void {
  parent.children.forEach((node, index) => {
    const field = parent.fieldNameForChild(index) ?? "";
    const type = node.isNamed ? node.type : JSON.stringify(node.type);
    const isWord = node.childCount === 0 && node.isNamed;
    const label = words(field && `${field}:`, type, isWord && JSON.stringify(node.text.slice(0, 40)));
    console.log(`${String(node.startPosition.row + 1).padStart(4)} ${indent}${label}`);
    printChildren(node, `${indent}  `);
  });
}

async function printTree(path: string, source: string): Promise<void> {
  const [syntax, text] = await prepare(languageOf(path)!, path, source);
  if (!("grammar" in syntax)) throw new Error(`${path} is read by a scanner, so it has no syntax tree`);
  const parser = new Parser(syntax.grammar);
  await parser.use((session) => printChildren(session.parse(text)!.root, ""));
}

if (import.meta.main) {
  const path = Deno.args.at(-1)!;
  const text = Deno.readTextFileSync(path);
  if (Deno.args[0] === "--tree") await printTree(path, text);
  else console.log((await listing(path, text)).trimEnd());
}
