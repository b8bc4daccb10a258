/** TypeScript with JSX. */

import { JSX } from "./ecmascript.ts";
import typescript from "./typescript.ts";

export default typescript + JSX;
