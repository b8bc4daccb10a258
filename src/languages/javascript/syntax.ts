/** JavaScript, with JSX and CommonJS. */

import { computedCaptures } from "./captures.ts";
import type { Syntax } from "../../syntax/syntax.ts";
import { ecmascript, JSX, JSX_STRINGS } from "./query.ts";

const query = JSX + ecmascript({
  classField: ["field_definition", "property"],
  casts: "(parenthesized_expression)",
  heritage: "(class_heritage (_) @base)",
});

export const syntax: Syntax = { grammar: "javascript", query, strings: JSX_STRINGS, computedCaptures };
