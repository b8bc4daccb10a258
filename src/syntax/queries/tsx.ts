/** TypeScript with JSX. */

import { JSX } from "./ecmascript.ts";
import typescript from "./typescript.ts";

export { JSX_STRINGS as STRINGS } from "./ecmascript.ts";

export default typescript + JSX;
