/** Watches folders for changes to their entries, with what each runtime does differently made the same. */
import { host } from "./mod.ts";
import { timeOfWatcher } from "./watcher_clock.ts";

/** Hears the absolute path of an entry or of a watched folder that changed, or undefined if events were lost. */
export type Listener = (path: string | undefined) => void;

export interface Watch {
  /** Await it before watching the same folders again: until then Deno keeps the old watches and makes no new ones. */
  close(): Promise<void>;
}

export interface Watcher {
  /** Watches each folder, but not its subfolders. Throws if any cannot be watched. */
  watch(folders: readonly string[], listener: Listener): Watch;
  /** Whether events may have been lost since the last call with no word to a listener. */
  mayHaveOverflowed(): boolean;
}

/**
 * Deno does not pass on an overflow of the kernel's queue, which mere reads can cause there. But the thread that empties
 * a full queue, of 16,384 events, spends over twice this time on it. So less work by that thread rules it out.
 */
const FULL_QUEUE_MICROSECONDS = 4000;

function createDenoWatcher(): Watcher {
  let lastTime = 0;
  return {
    watch(folders, listener) {
      const events = Deno.watchFs([...folders], { recursive: false });
      const ended = (async () => {
        for await (const { paths, flag } of events) {
          if (flag === "rescan") listener(undefined);
          else paths.forEach((path) => listener(path));
        }
      })().catch(() => listener(undefined));
      return {
        async close() {
          try {
            events.close();
          } catch {
            // An error has closed it already.
          }
          await ended;
        },
      };
    },
    mayHaveOverflowed() {
      const before = lastTime;
      lastTime = timeOfWatcher();
      return Math.abs(lastTime - before) > FULL_QUEUE_MICROSECONDS;
    },
  };
}

function createBunWatcher(): Watcher {
  const fs = process.getBuiltinModule("node:fs");
  const watchOne = (folder: string, listener: Listener): { close(): void } =>
    fs.watch(folder, (_kind, name) => {
      if (!name) return listener(undefined);
      listener(`${folder}/${name}`);
      // An event on the folder itself looks like one on an entry of the same name.
      if (folder.endsWith(`/${name}`)) listener(folder);
    }).on("error", () => listener(undefined));
  return {
    watch(folders, listener) {
      const watches: { close(): void }[] = [];
      const close = (): Promise<void> => Promise.resolve(watches.forEach((watch) => watch.close()));
      try {
        for (const folder of folders) watches.push(watchOne(folder, listener));
      } catch (error) {
        close();
        throw error;
      }
      return { close };
    },
    mayHaveOverflowed: () => false,
  };
}

export function createWatcher(): Watcher {
  return host.runtime === "deno" ? createDenoWatcher() : createBunWatcher();
}
