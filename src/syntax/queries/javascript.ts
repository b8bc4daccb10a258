/** JavaScript, with JSX and CommonJS. */

import { ecmascript, JSX } from "./ecmascript.ts";

export { JSX_STRINGS as STRINGS } from "./ecmascript.ts";

export default JSX + ecmascript({
  classField: ["field_definition", "property"],
  casts: "(parenthesized_expression)",
  heritage: "(class_heritage (_) @base)",
});
