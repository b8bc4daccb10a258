/** Model-labelled questions about a small shop, each with the routes that should answer it. */
import * as fc from "fast-check";

/** `fitted` guided the cues and their weights. `held_out` did not, and is to stay that way. */
export function wordings(set) {
  const text = Deno.readTextFileSync(new URL(`../fixtures/wordings/${set}.tsv`, import.meta.url));
  return text.trim().split("\n").map((line) => line.split("\t")).map(([routes, question]) => ({ routes, question }));
}

const NAME = /parse_date|sendInvoice|flush|Cart\.total|Cart|BaseCache|PaymentGateway|TAX_RATE|shop\/tax\.py|cart\.py/g;

/** Generates the questions with other names in them. */
export function questionsAbout(names) {
  return fc.tuple(fc.constantFrom(...wordings("fitted")), names)
    .map(([{ question }, name]) => question.replace(NAME, () => name));
}
