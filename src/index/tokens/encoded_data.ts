/**
 * Finds long stretches of base64 or hex in text, such as the images in a notebook. They hold no words, yet almost every
 * few bytes of them would become a new term, and cost many times their size in memory and on disk.
 */

/** A shorter run of the alphabet is never data. Encoders wrap their lines at 60 characters or more. */
const MIN_RUN_BYTES = 60;
/** The lengths from which a single run, and a block of wrapped lines, count as encoded data. */
const MIN_UNBROKEN_BYTES = 512;
const MIN_WRAPPED_BYTES = 4096;
/** The most bytes between two wrapped lines, which allows for quotes, a line end and indentation. */
const MAX_GAP_BYTES = 64;
/** Code such as `a+b/c` has a symbol every few bytes. Base64 has one in 32. */
const MIN_BYTES_PER_SYMBOL = 12;
/** Base64 has a digit in every 6 to 10 bytes. A list of long names has few. */
const MAX_BYTES_PER_DIGIT = 20;

const OTHER = 0;
const LETTER = 1;
const DIGIT = 2;
const SYMBOL = 3;
/** The alphabets of base64, its URL-safe form and hex. */
const KINDS = new Uint8Array(256).fill(DIGIT, 48, 58).fill(LETTER, 65, 91).fill(LETTER, 97, 123);
for (const symbol of "+/=-_") KINDS[symbol.charCodeAt(0)] = SYMBOL;

const BACKSLASH = 92;
const SPACE = 32;

type Range = [start: number, end: number];

/**
 * The first long enough run of base64 characters at or after `from`. Each window is checked from its end, so most bytes
 * of ordinary text are skipped.
 */
function nextRun(bytes: Uint8Array, from: number): Range | undefined {
  for (let start = from; start + MIN_RUN_BYTES <= bytes.length;) {
    let last = start + MIN_RUN_BYTES - 1;
    while (last >= start && KINDS[bytes[last]!] !== OTHER) last--;
    if (last >= start) {
      start = last + 1;
      continue;
    }
    let end = start + MIN_RUN_BYTES;
    while (end < bytes.length && KINDS[bytes[end]!] !== OTHER) end++;
    return [start, end];
  }
  return undefined;
}

/** Whether only a line break of some form lies between two runs. An escape such as `\n` counts as one. */
function isLineBreak(bytes: Uint8Array, start: number, end: number): boolean {
  if (end - start > MAX_GAP_BYTES) return false;
  for (let i = start; i < end; i++) {
    const kind = KINDS[bytes[i]!];
    if (bytes[i] === BACKSLASH) i++;
    else if (kind === LETTER || kind === DIGIT || bytes[i]! > 127) return false;
  }
  return true;
}

function isData(bytes: Uint8Array, [start, end]: Range, isWrapped: boolean): boolean {
  const length = end - start;
  if (length < (isWrapped ? MIN_WRAPPED_BYTES : MIN_UNBROKEN_BYTES)) return false;
  let digits = 0;
  let symbols = 0;
  for (let i = start, previous = OTHER; i < end; i++) {
    const kind = KINDS[bytes[i]!]!;
    if (kind === DIGIT) digits++;
    // Consecutive symbols count as one, since an image's white pixels encode to a long run of slashes.
    else if (kind === SYMBOL && previous !== SYMBOL) symbols++;
    previous = kind;
  }
  return symbols * MIN_BYTES_PER_SYMBOL <= length && (!isWrapped || digits * MAX_BYTES_PER_DIGIT >= length);
}

/** Overwrites the encoded data in UTF-8 text with spaces, keeping its lines. Returns whether there was any. */
export function blankEncodedData(bytes: Uint8Array): boolean {
  let hasData = false;
  for (let run = nextRun(bytes, 0); run;) {
    const block: Range = [run[0], run[1]];
    const lines: Range[] = [];
    do {
      lines.push(run);
      block[1] = run[1];
      run = nextRun(bytes, run[1]);
    } while (run && isLineBreak(bytes, block[1], run[0]));

    const isWrappedData = lines.length > 1 && isData(bytes, block, true);
    for (const line of lines) {
      if (!isWrappedData && !isData(bytes, line, false)) continue;
      bytes.fill(SPACE, line[0], line[1]);
      hasData = true;
    }
  }
  return hasData;
}
