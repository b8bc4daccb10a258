/** Reads a form: its attributes, the queries of its lists, and the procedures bound to its events and commands. */
import { isRussian } from "../kinds.ts";
import { type FactsBuilder, phrase } from "./builder.ts";
import { Label } from "./labels.ts";
import { describeTypes, eventName } from "./names.ts";
import { childOf, type Element, textOf } from "./xml.ts";

/** A procedure that the form calls. `event` is missing for the action of a command. */
interface Binding {
  /** The element that holds the procedure's name. */
  handler: Element;
  event?: string;
  /** How an extension's procedure joins the configuration's: `Before`, `After` or `Override`. */
  callType?: string;
}

const DIRECTIVES: Readonly<Record<string, string>> = { Before: "Перед", After: "После", Override: "Вместо" };

/** The binding that an element states, in either format. */
function bindingOf(element: Element): Binding | undefined {
  const { tag, attributes, children } = element;
  if (children.length === 0 && (tag === "action" || (tag === "event" && attributes.name))) {
    return { handler: element, event: attributes.name, callType: attributes.callType };
  }
  const handler = tag === "handlers" || tag === "handler" ? childOf(element, "name") : undefined;
  // EDT leaves out a property that has its default value, which for an extension's handler is `Before`.
  const usualCallType = attributes["xsi:type"]?.endsWith("Extension") ? "Before" : undefined;
  const callType = textOf(element, "calltype") || usualCallType;
  return handler && { handler, event: textOf(element, "event") || undefined, callType };
}

/** `item` is the form's element or command that the binding belongs to. It is empty for the form's own events. */
function readBinding(facts: FactsBuilder, element: Element, binding: Binding, item: string, form: number): void {
  const procedure = binding.handler.text.trim();
  if (procedure === "") return;
  const { symbol } = facts.definitions[form]!;
  const event = binding.event && eventName(binding.event, symbol + procedure);
  const { callType } = binding;
  const directive = callType && (isRussian(procedure) ? DIRECTIVES[callType] ?? callType : callType);
  const noun = event ? "event" : "command";
  const subject = [item, event].filter(Boolean).join(".");
  const index = facts.define(element, form, {
    // The space keeps a binding from being found as a definition of the name that its handler usually has.
    name: `${noun} ${subject}`,
    symbol: `${symbol}.${subject}`,
    kind: "section",
    noun,
    summary: phrase(noun, subject, directive && `(${directive})`, "→", procedure),
    // The platform names a handler after its item and its event.
    ...directive && { intercepts: { name: item + (event ?? ""), directive } },
  });
  facts.call(binding.handler, index);
}

function nameOf(element: Element): string {
  return element.attributes.name ?? textOf(element, "name");
}

function readElements(facts: FactsBuilder, parent: Element, item: string, scope: number): void {
  for (const element of parent.children) {
    const { tag } = element;
    // An extension's form holds a copy of the form that it extends.
    if (tag === "baseform") continue;
    const binding = bindingOf(element);
    const name = nameOf(element);
    if (binding) readBinding(facts, element, binding, item, scope);
    else if (tag === "querytext") facts.linkQuery(element);
    else if (tag === "maintable") facts.link(element.text, element.startLine, Label.READS);
    else if (name !== "" && /^(?:attributes?|columns?)$/.test(tag)) {
      const description = childOf(element, "valuetype") ?? childOf(element, "type");
      const types = describeTypes(description, name);
      const noun = "form attribute";
      const summary = `${noun} ${name}${types && `: ${types}`}`;
      const nameLine = (childOf(element, "name") ?? element).startLine;
      const index = facts.define(element, scope, { name, kind: "variable", nameLine, noun, summary });
      facts.linkTypes(description, `type of a ${noun}`);
      readElements(facts, element, name, index);
    } else readElements(facts, element, name || item, scope);
  }
}

/** `form` is the index of the form's own definition. */
export function readForm(facts: FactsBuilder, root: Element, form: number): void {
  readElements(facts, root, "", form);
}
