/** How much of a file is held in memory at once. */

/** The largest file that is read whole, and so the largest that is indexed. */
export const MAX_TEXT_BYTES: number = 32 * 2 ** 20;
/** The longest line, and the longest file in which matches may span lines. */
export const MAX_HELD_CHARS: number = 2 ** 27;
