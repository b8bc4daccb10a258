/** Generates questions in every wording that `explore` knows. */
import * as fc from "fast-check";
import { expanded, WORDINGS } from "../src/explore/form_patterns.ts";

/** `names` fill the slots of a pattern. The generator takes no look-ahead, so those are checked afterwards. */
export function questionsAbout(names) {
  const wordings = WORDINGS.flatMap(({ route, cues, patterns }) =>
    patterns.map((pattern) => {
      const source = expanded(pattern.replace(/\(\?=(?:\(\?:the \)\?)?[^)]*\)/, "")).replace(
        /\[\^ \]\+\??|\.[+*]/g,
        "§",
      );
      return fc.stringMatching(new RegExp(source), { size: "xsmall" }).map((text) => ({ route, cues, pattern, text }));
    })
  );
  return fc.tuple(fc.oneof(...wordings), fc.array(names, { minLength: 3, maxLength: 3 })).map(([wording, fillers]) => {
    let slot = 0;
    const question = wording.text.replaceAll("§", () => fillers[slot++ % fillers.length]);
    return { ...wording, question };
  }).filter(({ pattern, question }) => new RegExp(expanded(pattern)).test(question));
}
