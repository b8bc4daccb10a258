/** A progress bar on stderr, shown only on a terminal and only for work that takes more than a moment. */
import { host } from "../host/mod.ts";
import type { Progress } from "../workspace/task.ts";
import { writeAll } from "./stdio.ts";

const DELAY_MS = 400;
const REDRAW_MS = 80;
const WIDTH = 24;
const ERASE_LINE = "\r\x1b[K";

export class ProgressBar {
  #nextDrawAt = performance.now() + DELAY_MS;
  #isShown = false;

  update({ activity, done, total }: Progress): void {
    if (performance.now() < this.#nextDrawAt) return;
    const isTerminal = host.isTerminal("stderr");
    this.#nextDrawAt = isTerminal ? performance.now() + REDRAW_MS : Infinity;
    if (!isTerminal) return;
    const bar = "#".repeat(Math.floor(WIDTH * done / total)).padEnd(WIDTH, "-");
    writeAll("stderr", `${ERASE_LINE}${activity} [${bar}] ${done}/${total} files`);
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) writeAll("stderr", ERASE_LINE);
    this.#isShown = false;
  }
}
