/**
 * Hides the access tokens of well-known services, which their prefixes give away. The prefix stays, so that a search for
 * leaked tokens still finds their lines.
 */
import { HIDDEN } from "./private_keys.ts";

const PREFIXES = [
  /gh[pousr]_|github_pat_|glpat-/, // GitHub and GitLab
  /xox[abeprs]-|xapp-/, // Slack
  /[sr]k_live_/, // Stripe
  /sk-(?:ant|proj|svcacct|admin|or-v1)-/, // Anthropic, OpenAI and OpenRouter
  /npm_(?=[a-z\d]{36}\b)|hf_(?=[a-z]{34}\b)|pypi-(?=AgE)/, // npm, Hugging Face and PyPI
];
const PREFIX = `(?<![a-z\\d])(?:${PREFIXES.map(({ source }) => source).join("|")})`;
/** A group holds what stays. A secret key of AWS has none, so the name of its setting serves instead. */
const TOKEN = new RegExp(
  String.raw`(${PREFIX})[\w-]{24,}|(secret_?(?:access_?)?key["']? ?[:=,]? ?["']?)[a-z\d/+]{40}(?![\w/+=])`,
  "gi",
);

/** Every token, with its prefix, is a run of at least this many of the characters in `IS_TOKEN_CHARACTER`. */
const MIN_TOKEN_CHARS = 32;
const IS_TOKEN_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) => +/[\w/+-]/.test(String.fromCharCode(code)));
/** The longest name of a setting that stands before such a run. */
const MAX_NAME_CHARS = 24;
const MIN_DISTINCT_CHARS = 12;

function isTokenCharacter(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code < 128 && IS_TOKEN_CHARACTER[code] === 1;
}

/** Looks at few of a text's characters, and is so three times as quick as the pattern. Every file is tested. */
function mayHoldToken(text: string): boolean {
  for (let last = MIN_TOKEN_CHARS - 1; last < text.length;) {
    const before = last - MIN_TOKEN_CHARS;
    let at = last;
    while (at > before && isTokenCharacter(text, at)) at--;
    if (at === before) {
      for (at = last; at < text.length && isTokenCharacter(text, at);) at++;
      if (text.slice(Math.max(0, before - MAX_NAME_CHARS), at).search(TOKEN) >= 0) return true;
    }
    last = at + MIN_TOKEN_CHARS;
  }
  return false;
}

/** A placeholder repeats a few characters, or says what it is. An identifier such as `ghp_token_of_the_user` has plain words. */
function looksReal(secret: string): boolean {
  return new Set(secret).size >= MIN_DISTINCT_CHARS && /[a-z][A-Z]|\d[a-zA-Z]+\d/.test(secret) &&
    !/example|your/i.test(secret);
}

export function withoutAccessTokens(text: string): string {
  if (!mayHoldToken(text)) return text;
  return text.replace(TOKEN, (token, prefix: string | undefined, setting: string) => {
    const kept = prefix ?? setting;
    return looksReal(token.slice(kept.length)) ? kept + HIDDEN : token;
  });
}
