/** How much work Deno's watcher has done, by which an overflow of its events is told. */

const THREADS = "/proc/self/task";

function timeOfWatcherThreads(): number | undefined {
  const times: number[] = [];
  for (const { name } of Deno.readDirSync(THREADS)) {
    try {
      if (!Deno.readTextFileSync(`${THREADS}/${name}/comm`).startsWith("notify-rs")) continue;
      times.push(parseInt(Deno.readTextFileSync(`${THREADS}/${name}/schedstat`)) / 1000);
    } catch {
      // The thread has ended, or this kernel keeps no such times.
    }
  }
  return times.reduce((sum, time) => sum + time, 0) || undefined;
}

function timeOfOtherThreads(): number {
  const [all, own] = [process.cpuUsage(), process.threadCpuUsage()];
  return all.user + all.system - own.user - own.system;
}

/** A sandbox replaces `ofWatcher`, since only its launcher may read `/proc`. */
export const watcherClock: { ofWatcher(): number | undefined } = {
  ofWatcher() {
    try {
      return timeOfWatcherThreads();
    } catch {
      return undefined;
    }
  },
};

/**
 * In microseconds. All other threads together are a safe stand-in, but a slow one: checking a large tree keeps them
 * busy enough to call for the next check.
 */
export function timeOfWatcher(): number {
  return watcherClock.ofWatcher() ?? timeOfOtherThreads();
}
