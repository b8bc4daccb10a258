/**
 * Classifies UTF-16 code units for the tokeniser. The tables are filled in on demand, so they cost nothing at start-up.
 */

const UNKNOWN = 0;
export const SEPARATOR = 1;
export const UNDERSCORE = 2;
export const DIGIT = 3;
/** A lower-case letter, or one of a script without case. */
export const LOWER = 4;
export const UPPER = 5;
/** A character of a script that has no spaces, which counts as a word by itself. So does half of a surrogate pair. */
export const IDEOGRAPH = 6;
/** A combining accent. It is dropped, as is the accent of a composed letter, so both forms are one word. */
export const ACCENT = 7;

/**
 * The class of each code unit. Beyond ASCII, use `classOf`, since an entry is `UNKNOWN` until that first computes it.
 */
export const CLASSES: Uint8Array = new Uint8Array(0x10000);
/** The lower-case, unaccented form of each unit whose class is known. */
export const FOLDED: Uint16Array = new Uint16Array(0x10000);

const ACCENTS = /[\u0300-\u036f\u3099\u309a]/g;

function classOfRare(character: string): number {
  if (character.replace(ACCENTS, "") === "") return ACCENT;
  if (!/[\p{L}\p{M}\p{N}\p{Cs}]/u.test(character)) return SEPARATOR;
  if (/[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{Cs}]/u.test(character)) {
    return IDEOGRAPH;
  }
  return character === character.toLowerCase() ? LOWER : UPPER;
}

function fold(character: string): string {
  const plain = character.normalize("NFD").replace(ACCENTS, "");
  const base = plain.length === 1 ? plain : character;
  // Going through upper case joins letters that have two lower-case forms, such as the Greek sigma.
  return [base.toUpperCase().toLowerCase(), base.toLowerCase()].find((form) => form.length === 1) ?? base;
}

export function classOf(unit: number): number {
  if (CLASSES[unit] === UNKNOWN) {
    const character = String.fromCharCode(unit);
    CLASSES[unit] = classOfRare(character);
    FOLDED[unit] = fold(character).charCodeAt(0);
  }
  return CLASSES[unit]!;
}

export function isIdeograph(unit: number): boolean {
  return classOf(unit) === IDEOGRAPH;
}

CLASSES.fill(SEPARATOR, 0, 128).fill(DIGIT, 48, 58).fill(UPPER, 65, 91).fill(LOWER, 97, 123);
CLASSES[95] = UNDERSCORE;
for (let unit = 0; unit < 128; unit++) FOLDED[unit] = CLASSES[unit] === UPPER ? unit + 32 : unit;
