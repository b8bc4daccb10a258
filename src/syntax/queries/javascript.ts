/** JavaScript, with JSX and CommonJS. */

import { ecmascript, JSX } from "./ecmascript.ts";

export default JSX + ecmascript({
  classField: ["field_definition", "property"],
  typed: (expression) => `[${expression} (parenthesized_expression . ${expression} .)]`,
  heritage: "(class_heritage (_) @base)",
});
