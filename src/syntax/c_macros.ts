/** Chooses between C and C++ for a header. */

import { languageOf, type Prepared } from "./languages.ts";

export default function prepare(text: string, path: string): Prepared {
  const isCpp = languageOf(path)!.name === "cpp" || /^\s*(class|namespace|template)\b/m.test(text);
  return { text, language: isCpp ? "cpp" : "c" };
}
