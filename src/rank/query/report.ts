/** Tells a bug report from a question by its length. Routing and ranking both go by this one definition. */

export const MAX_QUESTION_CHARS = 1000;
const MAX_QUESTION_WORDS = 40;
const MAX_QUESTION_LINES = 3;

export function isReport(text: string): boolean {
  return text.length > MAX_QUESTION_CHARS || text.split(/\s+/).length > MAX_QUESTION_WORDS ||
    text.split(/\n+/).length > MAX_QUESTION_LINES;
}
