/**
 * Returns a function that takes text in pieces, and calls `onMessage` with the JSON value of each complete line.
 * `node:readline` does not serve, since it also ends a line at U+2028, which JSON leaves unescaped.
 */
export function jsonLineReader<Message>(onMessage: (message: Message) => void): (text: string) => void {
  let partialLine = "";
  return (text) => {
    const lines = text.split("\n");
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop()!;
    for (const line of lines) onMessage(JSON.parse(line));
  };
}
