/** JavaScript, with JSX and CommonJS. */

import { computedCaptures } from "./captures.ts";
import type { Syntax } from "../../syntax/syntax.ts";
import { ecmascript, JSX, JSX_STRINGS, typings } from "./query.ts";

const classField: [string, string] = ["field_definition", "property"];

const query = JSX + ecmascript({
  classField,
  casts: "(parenthesized_expression)",
  heritage: "(class_heritage (_) @base)",
}) + typings("", classField) + "(formal_parameters (_) @variable)";

export const syntax: Syntax = { grammar: "javascript", query, strings: JSX_STRINGS, computedCaptures };
