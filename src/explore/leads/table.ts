/** Finds where a database table is created or declared: in SQL, a migration or a model. */
import type { Snapshot } from "../../index/snapshot.ts";
import { ALLOWANCES, filesWithin } from "../../resolve/budget.ts";
import { isInScope, type Scope } from "../../workspace/scope.ts";
import { escaped } from "../../workspace/text.ts";
import { filesWithText, type Lead } from "./verbatim.ts";

/** What precedes a table's name. A model shows the table as it is now, so those come before migrations. */
const DECLARATIONS = [
  String
    .raw`__tablename__\s*=|db_table\s*=|@(?:Table|Entity)\((?:\{\s*)?(?:name\s*[=:])?|(?:pg|mysql|sqlite)Table\(|^model |table!\s*\{`,
  String.raw`create table(?: if not exists)?(?: \w+\.)?|create_?table\(?|Schema::create\(|CreateModel\(\s*name=`,
];
const MAX_LEADS = 2;

/** The names that the words may be of a table, singular or plural. */
function namesFrom(words: string[]): string[] {
  const name = words.join("_");
  const other = name.endsWith("s") ? name.replace(/ies$/, "y").replace(/s$/, "") : `${name.replace(/y$/, "ie")}s`;
  return [...new Set([name, other].flatMap((form) => [form, form.replaceAll("_", "")]))];
}

export function tableLeads(snapshot: Snapshot, words: string[], scope?: Scope): Lead[] {
  const isWanted = (path: string): boolean =>
    isInScope(path, scope) && ["source", "config", "data"].includes(snapshot.roleOf(path));
  const declaring = new Set(
    ["table", "schema", "model", "entity"].flatMap((word) => filesWithText(snapshot, word, isWanted)),
  );
  for (const name of namesFrom(words)) {
    const { chosen } = filesWithin(
      snapshot,
      filesWithText(snapshot, name, (path) => declaring.has(path)),
      ALLOWANCES.text,
    );
    const leads = DECLARATIONS.flatMap((declaration) => {
      const pattern = new RegExp(`(?:${declaration})\\s*["'\`:[]?${escaped(name)}(?!\\w)`, "im");
      return chosen.flatMap((path) => {
        const source = snapshot.source(path);
        const offset = source.text.search(pattern);
        return offset < 0 ? [] : { path, line: source.lineAt(offset), reason: `the table ${name}` };
      });
    });
    if (leads.length > 0) return leads.slice(0, MAX_LEADS);
  }
  return [];
}
