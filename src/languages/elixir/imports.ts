/** Finds the file of a module by the convention of Mix: `Shop.OrderLine` is in `lib/shop/order_line.ex`. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { closestNamed } from "../shared/files.ts";

const WORD_START = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;

export function resolveImport(repo: Repository, from: string, { module, names }: Import): string[] {
  const modules = names.filter(({ name }) => /^[A-Z]/.test(name)).map(({ name }) => `${module}.${name}`);
  return (modules.length > 0 ? modules : [module]).flatMap((name) => {
    const stem = name.replace(WORD_START, "_").toLowerCase().replaceAll(".", "/");
    return closestNamed(repo, from, `lib/${stem}`, [".ex"]);
  });
}
