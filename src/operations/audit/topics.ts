/** Turns a topic in plain words into the rules that it selects. It loads nothing but the rules. */
import { BROAD_TOPICS, type KindName, KINDS, type Rule, RULES } from "./rules.ts";

export interface Selection {
  rules: Rule[];
  /** The words that select nothing and are not mere wording. */
  unknown: string[];
}

/** Words that ask for an audit, or join the words of a topic, and select no rule. */
const WORDING = new RegExp(
  "^(?:secur\\w+|audit\\w*|insecure|unsafe(?:ly)?|dangerous|malicious|suspicious|risk[sy]?|vulnerab\\w+|weak(?:ness\\w*)?|" +
    "disabled?|raw|untrusted|arbitrary|dynamic|potential|possible|issues?|problems?|flaws?|holes?|bugs?|attacks?|" +
    "find|show|list|check\\w*|scan|search|look|review|run|do|does|we|me|is|are|there|where|what|which|any\\w*|all|" +
    "the|an?|this|our|of|for|in|on|to|and|or|with|from|under|like|such|as|please|use[sd]?|usages?|using|calls?|called|" +
    "functions?|patterns?|code|codebase|repo|repository|project|built|concatenat\\w+|strings?|cross|site|remote|os)$",
);

function namesIn(rule: Rule): string[] {
  return `${rule.calls ?? ""} ${rule.clues ?? ""}`.toLowerCase().split(/[ .*]+/);
}

/** The part of a rule that is about one function or module. */
function narrowed(rule: Rule, word: string): Rule {
  const calls = rule.calls?.split(" ").filter((call) => call.toLowerCase().split(".").includes(word));
  return calls ? { ...rule, calls: calls.join(" ") } : rule;
}

export function topicWords(topic: string): string[] {
  return [...new Set(topic.toLowerCase().match(/cwe-\d+|[\p{L}\p{N}_]+/gu))];
}

/** With no word that names a kind, a function or a module, every rule is selected. */
export function selectRules(topic: string): Selection {
  const kinds = new Set<string>();
  const broad: KindName[] = [];
  const named: Rule[] = [];
  const unknown: string[] = [];
  for (const word of topicWords(topic)) {
    const chosen = Object.entries(KINDS).filter(([, { topic, cwe }]) => topic.test(word) || cwe.toLowerCase() === word);
    const singular = word.replace(/s$/, "");
    if (chosen.length > 0) chosen.forEach(([kind]) => kinds.add(kind));
    else if (Object.hasOwn(BROAD_TOPICS, singular)) broad.push(...BROAD_TOPICS[singular]!);
    else if (!WORDING.test(word)) {
      const rules = RULES.filter((rule) => namesIn(rule).includes(word));
      if (rules.length === 0) unknown.push(word);
      named.push(...rules.map((rule) => narrowed(rule, word)));
    }
  }
  if (kinds.size + named.length === 0) {
    return { rules: RULES.filter((rule) => broad.length === 0 || broad.includes(rule.kind)), unknown };
  }
  return { rules: [...RULES.filter((rule) => kinds.has(rule.kind)), ...named], unknown };
}
