/** How the size of text is counted against a budget of tokens. */

/** Code and paths take about this many bytes of UTF-8 for each token. */
export const BYTES_PER_TOKEN = 4;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}
