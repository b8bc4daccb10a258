/** Reads the rights of a role. */
import type { FactsBuilder } from "./builder.ts";
import { EVERY_OBJECT, Label } from "./labels.ts";
import { displayName } from "./names.ts";
import { childOf, type Element, textOf } from "./xml.ts";

function describeRights(object: Element, value: string): string {
  return object.children.filter((right) => right.tag === "right" && textOf(right, "value") === value)
    .map((right) => textOf(right, "name") + (childOf(right, "restrictionbycondition") ? " (restricted)" : ""))
    .join(", ");
}

export function readRights(facts: FactsBuilder, root: Element): void {
  // Such a role lists only what it denies.
  const forNewObjects = childOf(root, "setfornewobjects");
  const grantsByDefault = forNewObjects?.text.trim() === "true";
  if (grantsByDefault) {
    const summary = "grants every right that it does not deny";
    facts.add({ target: EVERY_OBJECT, label: Label.RIGHT, line: forNewObjects.startLine, summary });
  }
  for (const object of root.children) {
    const name = object.tag === "object" ? childOf(object, "name") : undefined;
    if (!name) continue;
    const [granted, denied] = [describeRights(object, "true"), describeRights(object, "false")];
    const rights = grantsByDefault
      ? [denied ? `grants all but ${denied}` : "grants all"]
      : [granted && `grants ${granted}`, denied && `denies ${denied}`];
    const summary = `${displayName(name.text)}: ${rights.filter(Boolean).join("; ")}`;
    facts.link(name.text, name.startLine, Label.RIGHT, summary);
  }
}
