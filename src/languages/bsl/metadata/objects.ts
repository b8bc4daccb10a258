/**
 * Reads the description of an object: `Catalogs/X.xml` in a Designer dump, `Catalogs/X/X.mdo` in an EDT project.
 * Designer wraps an object's properties in `Properties` and its members in `ChildObjects`. EDT lists both directly.
 */
import { type DefinitionKind, NONE } from "../../../syntax/facts.ts";
import { fullName, isRussian, type Kind, spellingOf } from "../kinds.ts";
import { homeOf, symbolOfHome } from "../modules.ts";
import { type FactsBuilder, phrase, quotedSynonym } from "./builder.ts";
import { Label } from "./labels.ts";
import { describeTypes, displayName, eventName } from "./names.ts";
import { childOf, type Element, leavesOf, localText, textOf } from "./xml.ts";

interface Member {
  noun: string;
  kind: DefinitionKind;
  /** The word before its name in a full name, in English and in Russian. */
  words?: [string, string];
}

/** By Designer's tag. EDT's tag is its plural. */
const MEMBERS = new Map<string, Member>([
  ["attribute", { noun: "attribute", kind: "variable" }],
  ["dimension", { noun: "dimension", kind: "variable" }],
  ["resource", { noun: "resource", kind: "variable" }],
  ["addressingattribute", { noun: "addressing attribute", kind: "variable" }],
  ["accountingflag", { noun: "accounting flag", kind: "variable" }],
  ["extdimensionaccountingflag", { noun: "accounting flag", kind: "variable" }],
  ["column", { noun: "column", kind: "variable" }],
  ["tabularsection", { noun: "tabular section", kind: "variable" }],
  ["enumvalue", { noun: "value", kind: "constant" }],
  ["form", { noun: "form", kind: "variable", words: ["Form", "Форма"] }],
  ["template", { noun: "template", kind: "variable", words: ["Template", "Макет"] }],
  ["command", { noun: "command", kind: "variable", words: ["Command", "Команда"] }],
  ["urltemplate", { noun: "URL template", kind: "variable" }],
  ["method", { noun: "method", kind: "variable" }],
  ["operation", { noun: "operation", kind: "variable" }],
  ["integrationservicechannel", { noun: "channel", kind: "variable" }],
]);

/** The properties that name a procedure for the platform to call. */
const HANDLER_TAGS = ["handler", "methodname", "procedurename", "receivemessageprocessing"];

/** The properties that name other objects, and the label of such a reference. Each gets a line in the digest. */
const LINK_LABELS = new Map([
  ["registerrecords", Label.POSTS],
  ["source", Label.SUBSCRIPTION],
  ["basedon", Label.BASED_ON],
  ["owners", "owned by"],
  ["registereddocuments", "journal lists"],
  ["documents", "sequence lists"],
  ["location", "option is stored in"],
  ["content", "content"],
  ["use", "content"],
  ["characteristicextvalues", "extra values in"],
  ["chartofaccounts", "accounts in"],
  ["task", "creates"],
  ["addressing", "addressed by"],
]);

/** The properties that a summary shows, by the tag of their object: a flag if it is set, and otherwise its value. */
const SHOWN_PROPERTIES: Readonly<Record<string, string>> = {
  catalog: "hierarchical",
  commonmodule: "global server clientManagedApplication externalConnection serverCall privileged returnValuesReuse",
  informationregister: "informationRegisterPeriodicity writeMode",
  accumulationregister: "registerType",
  httpservice: "rootURL",
  urltemplate: "template",
  method: "httpMethod",
  template: "templateType",
  configuration: "version namePrefix configurationExtensionPurpose",
};
/** EDT leaves out a property that has its default value. These are worth showing all the same. */
const SHOWN_DEFAULTS: Readonly<Record<string, string>> = { httpMethod: "GET", registerType: "Balance" };
const DEFAULT_VALUES = ["", "false", "DontUse", "Nonperiodical", "Independent"];

/** `InformationRegister` becomes `information register`. */
export function nounOf({ english }: Kind): string {
  return english.replace(/([a-z]|HTTP|XDTO|WS)(?=[A-Z])/g, "$1 ").replace(/[A-Z](?=[a-z])/g, (c) => c.toLowerCase());
}

function propertiesOf(element: Element): Element {
  return childOf(element, "properties") ?? element;
}

function isAdopted(element: Element): boolean {
  return textOf(propertiesOf(element), "objectbelonging") === "Adopted";
}

function membersOf(element: Element): [Element, Member][] {
  const wrapper = childOf(element, "childobjects");
  return (wrapper ?? element).children.flatMap((child): [Element, Member][] => {
    const member = MEMBERS.get(wrapper ? child.tag : child.tag.endsWith("s") ? child.tag.slice(0, -1) : "");
    return member ? [[child, member]] : [];
  });
}

/** Designer lists a form or a template by its name alone. */
function nameElementOf(element: Element): Element {
  return childOf(propertiesOf(element), "name") ?? element;
}

function handlerOf(element: Element): Element | undefined {
  return propertiesOf(element).children.find(({ tag, text }) => HANDLER_TAGS.includes(tag) && text.trim() !== "");
}

/** What the platform calls, and when: `on ПриЗаписи → Модуль.Процедура`. */
function triggerOf(element: Element, name: string): string {
  const event = textOf(propertiesOf(element), "event");
  const handler = handlerOf(element)?.text.trim().split(".").slice(-2).join(".");
  return phrase(event && `on ${eventName(event, name)}`, handler && `→ ${handler}`);
}

/** One line: `attribute Автор «Кто написал»: СправочникСсылка.Авторы`. */
function summaryOf(element: Element, noun: string, name: string): string {
  const properties = propertiesOf(element);
  const synonym = quotedSynonym(localText(childOf(properties, "synonym")), name);
  const types = describeTypes(childOf(properties, "type"), name);
  const defaultOf = (property: string) => isAdopted(element) ? "" : SHOWN_DEFAULTS[property] ?? "";
  const shown = (SHOWN_PROPERTIES[element.tag] ?? SHOWN_PROPERTIES[element.tag.slice(0, -1)] ?? "").split(" ")
    .map((property) => [property, textOf(properties, property.toLowerCase()) || defaultOf(property)] as const)
    .filter(([, value]) => !DEFAULT_VALUES.includes(value))
    .map(([property, value]) => value === "true" ? property : `${property} ${value}`);
  return phrase(
    phrase(noun, name, synonym) + (types && `: ${types}`),
    shown.length > 0 && `[${shown.join(", ")}]`,
    triggerOf(element, name),
  );
}

/** The titles are the synonym, and how the platform presents one item and a list of them. */
function optionalFieldsOf(element: Element, adopted: boolean): { titles?: string[]; adopted?: true } {
  const texts = ["synonym", "objectpresentation", "listpresentation"]
    .map((tag) => localText(childOf(propertiesOf(element), tag))).filter(Boolean);
  return { ...texts.length > 0 && { titles: [...new Set(texts)] }, ...adopted && { adopted } };
}

/** Records the handler of an object or a member, and the other objects that its properties name. */
function readProperties(facts: FactsBuilder, element: Element, index: number, typeLabel: string): void {
  const { name } = facts.definitions[index]!;
  const handler = handlerOf(element);
  if (handler) facts.call(handler, index);
  if (handler?.text.includes(".")) facts.link(handler.text, handler.startLine, "call");
  for (const property of propertiesOf(element).children) {
    if (property.tag === "type" || property.tag === "commandparametertype") facts.linkTypes(property, typeLabel);
    const isOfSubsystem = property.tag === "content" && element.tag === "subsystem";
    const label = isOfSubsystem ? Label.SUBSYSTEM : LINK_LABELS.get(property.tag);
    if (label === undefined) continue;
    const verb = isOfSubsystem ? "holds" : label === Label.SUBSCRIPTION ? "source" : label;
    const ending = label === Label.SUBSCRIPTION && triggerOf(element, name);
    for (const { text, startLine } of leavesOf(property)) {
      facts.link(text, startLine, label, phrase(verb, displayName(text, name), ending));
    }
  }
}

/** The members that an extension adopts only repeat the configuration's, so they are left out unless they gain some. */
function isOwn(element: Element): boolean {
  return !isAdopted(element) || membersOf(element).some(([member]) => isOwn(member));
}

function readMembers(facts: FactsBuilder, owner: Element, parent: number): void {
  const ownerSymbol = facts.definitions[parent]!.symbol;
  for (const [element, { noun, kind, words }] of membersOf(owner).filter(([member]) => isOwn(member))) {
    const { text, startLine: nameLine } = nameElementOf(element);
    const name = text.trim();
    const symbol = [ownerSymbol, words?.[Number(isRussian(ownerSymbol))], name].filter(Boolean).join(".");
    // A name alone does not tell whether an extension adds the form or adopts it.
    const adopted = isAdopted(element) || (element.children.length === 0 && isAdopted(owner));
    const summary = summaryOf(element, noun, name);
    const index = facts.define(element, parent, {
      name,
      symbol,
      kind,
      nameLine,
      noun,
      summary,
      ...optionalFieldsOf(element, adopted),
    });
    readProperties(facts, element, index, kind === "variable" && !words ? Label.ATTRIBUTE_TYPE : `type in a ${noun}`);
    readMembers(facts, element, index);
  }
}

/** The noun and the full name of the object that a file describes. Undefined for an element that is no such object. */
function identify(element: Element, name: string, path: string): { noun: string; symbol: string } | undefined {
  if (element.tag === "configuration") {
    const isExtension = isAdopted(element) || textOf(propertiesOf(element), "configurationextensionpurpose") !== "";
    const words = isExtension ? ["Extension", "Расширение"] : ["Configuration", "Конфигурация"];
    return { noun: words[0]!.toLowerCase(), symbol: `${words[Number(isRussian(name))]}.${name}` };
  }
  const kind = spellingOf(element.tag)?.kind;
  if (kind) return { noun: nounOf(kind), symbol: fullName(kind, name) };
  // Designer gives each form and template a small file of its own.
  const [member, home] = [MEMBERS.get(element.tag), homeOf(path)];
  return member && { noun: member.noun, symbol: home ? symbolOfHome(home) : name };
}

export function readObject(facts: FactsBuilder, element: Element, path: string): void {
  const { text, startLine: nameLine } = nameElementOf(element);
  const name = text.trim();
  const identity = name && identify(element, name, path);
  if (!identity) return;
  const { noun, symbol } = identity;
  const isProject = element.tag === "configuration";
  const adopted = !isProject && isAdopted(element);
  const hasMembers = membersOf(element).length > 0;
  const kind = MEMBERS.has(element.tag) ? "variable" : hasMembers ? "class" : "module";
  const summary = summaryOf(element, adopted ? `adopted ${noun}` : noun, name);
  const index = facts.define(element, NONE, {
    name,
    symbol,
    kind,
    nameLine,
    noun,
    summary,
    ...optionalFieldsOf(element, adopted),
  });
  if (isProject) return;
  const isDefinedType = element.tag === "definedtype";
  readProperties(facts, element, index, isDefinedType ? Label.DEFINED_TYPE : `type of a ${noun}`);
  readMembers(facts, element, index);
  // EDT keeps predefined items in the object's own file.
  readPredefined(facts, childOf(element, "predefined"), index);
}

export function readPredefined(facts: FactsBuilder, list: Element | undefined, parent: number): void {
  for (const item of list?.children.filter(({ tag }) => /^(?:items?|childitems|content)$/.test(tag)) ?? []) {
    const name = textOf(item, "name");
    if (name !== "") {
      const noun = "predefined item";
      const summary = phrase(noun, name, quotedSynonym(textOf(item, "description"), name));
      facts.define(item, parent, { name, kind: "constant", nameLine: childOf(item, "name")!.startLine, noun, summary });
    }
    readPredefined(facts, item, parent);
  }
}
