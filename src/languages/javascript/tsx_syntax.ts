/** TypeScript with JSX. */

import type { Syntax } from "../../syntax/syntax.ts";
import { JSX, JSX_STRINGS } from "./query.ts";
import { syntax as typescript } from "./typescript_syntax.ts";

export const syntax: Syntax = { ...typescript, grammar: "tsx", query: typescript.query + JSX, strings: JSX_STRINGS };
