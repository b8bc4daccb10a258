/** The methods of the standard collections and strings. A call of one by name is seldom a call of the repository's own. */
export const USUAL_NAMES = new Set(
  ("add append clear clone contains copy count delete extend filter find format get has index insert items join keys len length map next pop push put remove replace reverse set size sort split toString update values")
    .split(" "),
);
