/** Tells from the first lines of a block whether it looks like a definition, and of what. */
import type { DefinitionKind } from "../../syntax/facts.ts";

export interface Header {
  /** As written, which may be with its owner: `Box::seal`, `M.setup`. */
  name: string;
  kind: DefinitionKind;
  /** The type that a method is declared for, outside that type's body. */
  receiver?: string;
  /** It only gives the definitions inside it an owner, as an `impl` block does. */
  isScope?: true;
}

/** Any character beyond ASCII is taken for a letter, since a pattern with Unicode's classes takes long to compile. */
const NAME = String.raw`[A-Za-z_$\xc0-\uffff][\w$\xc0-\uffff]*`;
const DOTTED_NAME = String.raw`${NAME}(?:(?:\.|::?)${NAME})*`;
/** Any lower-case words before a keyword are modifiers: `export default async`, `pub(crate) unsafe`, `@objc open`. */
const MODIFIERS = String.raw`^(?:@?[a-z_]+(?:\([\w ]*\)|\[\w+\])? |extern "\w+" |template ?<[^>]*> ){0,6}?`;
const GENERICS = String.raw`(?:<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*> ?)?`;

const FUNCTION = new RegExp(
  String.raw`${MODIFIERS}(?:def(?:p|macrop?|n-?)?|func|fn|fun|function|sub|proc)[ *&]+` +
    String
      .raw`(?:\((?:\w+ )?\*?(?<receiver>\w+)[^)]*\) )?${GENERICS}(?:self\.|\w+<.{1,60}?>\??\.)?(?<name>${DOTTED_NAME}[?!]?)`,
);
/** Functions whose names are no identifiers, each with its name in a group: a sentence, a setter, an operator and so on. */
const UNUSUAL_FUNCTION = new RegExp(
  [
    String.raw`${MODIFIERS}fun \x60([^\x60]+)\x60`,
    String.raw`^def (?:self\.)?(\w+=(?=[( ])|\[\]=?|[-+*/<=>]{1,3})`,
    String.raw`^function (\w+(?:-\w+)+)|^(\w+(?:-\w+)+) ?\(\) ?\{`,
    String.raw`^macro_rules! (\w+)`,
    String.raw`^[\w:<>&*, ]{0,80}\b(operator ?(?:[-+*/<=>!]{1,3}|\[\]|\(\))) ?\(.*\{$`,
  ].join("|"),
);
/** A property with a body of its own: `public int Total {`, `var body: some View {`, `int get total {`. */
const PROPERTY = new RegExp(
  String.raw`^(?:public|private|protected|internal) (?:[\w<>[\]?., ]+) (${NAME}) \{$|` +
    String.raw`${MODIFIERS}var (${NAME}): [^={]+\{$|^[\w<>?, ]+ get (${NAME}) \{$`,
);
/** What stands before a name and would be taken for its parameters or end its owner: `(int, int) Pair(`, `Box<T>::get(`. */
const TUPLE_OR_OWNER_ARGUMENTS = /(?<=^|[ <])\([\w ,<>?]+\)(?=[>?]* \w+\()|<[\w, ]+>(?=::~?\w+\()/;
const TYPE = new RegExp(
  String.raw`${MODIFIERS}(?<keyword>(?:enum )?class|struct|interface|enum|trait|object|record|protocol|union|type|` +
    String
      .raw`module|defmodule|data|newtype|contract|message) (?!class |extends |object )(?<name>${DOTTED_NAME})(?![\w\xc0-\uffff]| ?[*&]| \w+ ?[(=;[])`,
);
const SCOPE = new RegExp(
  String.raw`${MODIFIERS}(?:impl ?${GENERICS}(?:.* for )?|extension )&?(?:\w+::)*(?<name>${NAME})`,
);
const BINDING = new RegExp(
  String.raw`${MODIFIERS}(?:(?:const|let|var|val|static|local) (?:mut )?)?(?<name>${DOTTED_NAME})` +
    String.raw`(?:: [^=]{1,120}?)? ?(?<sign>=(?![=>])|:(?!:))(?<value>.*)`,
);
const FUNCTION_VALUE =
  /^ ?(?:(?:[A-Z]\w*\.)?\w+(?:<.*>)?\( ?)?(?:async ?)?(?:func(?:tion)?\b|(?:<.*>)?\(.*\)(?:: [^=]+)? ?=>|\w+ ?=>)/;
const TYPE_VALUE = /^ (?:packed |extern )?(?:struct|enum|union|class)\b/;
/** A name with parameters, after nothing but types and modifiers. */
const CALLABLE = new RegExp(
  String.raw`^(?!:)(?:[\w$:<>,.[\]?*&@ ]*?[ *&>])?(?<name>(?:${NAME}::)*[~#]?${NAME}) ?${GENERICS}\(`,
);
const OPENS_BODY = /\)(?:[^=;()]*| ?:.*)\{(?:.*\})?$|^[\w<>[\]?., ]+ \w+(?:<.*>)?\([^()]*\) =>/;
/** The first words of statements that look like definitions. */
const STATEMENT =
  /^(?:if|else|elseif|for|foreach|while|switch|catch|return|await|new|throw|using|lock|when|use(?= )|import)\b(?! ?[:=])/;
/** A call that hands a title or a path and a callback to something: a test, a route or a handler of events. */
const NAMED_CALLBACK = /^[\w$.]+\( ?(["'`])(?<name>[^"'`]{1,120})\1,.*(?:=>|\bfunc(?:tion)?\b.*) ?\{$/;
const SIGNATURE_OF_VALUE = new RegExp(String.raw`^(?<name>${NAME}'*) ::(?: |$)`);
const TYPE_KINDS: Record<string, DefinitionKind> = {
  class: "class",
  object: "class",
  record: "class",
  module: "module",
  defmodule: "module",
};

/** `signature` is a block's start on one line, up to where its parameters end. */
export function headerOf(signature: string): Header | undefined {
  if (STATEMENT.test(signature)) return undefined;
  const unusual = UNUSUAL_FUNCTION.exec(signature)?.slice(1).find(Boolean);
  if (unusual) return { name: unusual, kind: "function" };
  const declared = FUNCTION.exec(signature)?.groups;
  if (declared) return { name: declared.name!, kind: "function", receiver: declared.receiver };
  const type = TYPE.exec(signature)?.groups;
  if (type) return { name: type.name!, kind: TYPE_KINDS[type.keyword!] ?? "type" };
  const scope = SCOPE.exec(signature)?.groups;
  if (scope) return { name: scope.name!, kind: "type", isScope: true };
  const titled = NAMED_CALLBACK.exec(signature)?.groups ?? SIGNATURE_OF_VALUE.exec(signature)?.groups;
  if (titled) return { name: titled.name!, kind: "function" };
  const bound = BINDING.exec(signature)?.groups;
  const isMemberOfType = bound?.sign === ":" && /\) => [\w<>[\]| ]+;$/.test(signature);
  if (bound && !isMemberOfType && FUNCTION_VALUE.test(bound.value!)) return { name: bound.name!, kind: "function" };
  if (bound?.sign === "=") return { name: bound.name!, kind: TYPE_VALUE.test(bound.value!) ? "type" : "variable" };
  const property = PROPERTY.exec(signature)?.slice(1).find(Boolean);
  if (property) return { name: property, kind: "variable" };
  const name = OPENS_BODY.test(signature) && !signature.includes("=> {") &&
    CALLABLE.exec(signature.replace(TUPLE_OR_OWNER_ARGUMENTS, ""))?.groups?.name;
  if (name === "function" && signature.startsWith("export default")) return { name: "default", kind: "function" };
  return name && !STATEMENT.test(name) && !/^func(?:tion)?$/.test(name) ? { name, kind: "function" } : undefined;
}
