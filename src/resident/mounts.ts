/** Tells whether the kernel reports every change below a folder, which depends on what is mounted there. */
import { host } from "../host/mod.ts";
import { MOUNT_LIST } from "../host/watch.ts";
import { isWithin } from "../workspace/paths.ts";
import { decode } from "../workspace/text.ts";

export interface Mount {
  point: string;
  type: string;
  /** The device and the folder of it that is mounted. They tell one mount from another at the same point. */
  source?: string;
}

/** File systems that only this kernel writes to. Network, FUSE, WSL and virtual machine shares are not among them. */
const LOCAL_TYPES = new Set("ext2 ext3 ext4 xfs btrfs bcachefs f2fs jfs zfs tmpfs ramfs overlay".split(" "));

/** Reads the format of `/proc/self/mountinfo`. A later mount hides an earlier one at the same point. */
export function parseMounts(text: string): Mount[] {
  return text.split("\n").filter((line) => line !== "").map((line) => {
    const fields = line.split(" ");
    const point = fields[4]!.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8)));
    return { point, type: fields[fields.indexOf("-", 6) + 1]!, source: `${fields[2]} ${fields[3]}` };
  });
}

/** The system's mounts. The list is empty except on Linux, the only system on which folders are watched. */
export function findMounts(): Mount[] {
  try {
    return host.system === "linux" ? parseMounts(decode(host.readFile(MOUNT_LIST))) : [];
  } catch {
    return [];
  }
}

/** Text that changes whenever a mount above, at or below `root` does. */
export function mountsAround(root: string, mounts: readonly Mount[]): string {
  return JSON.stringify(mounts.filter(({ point }) => isWithin(root, point) || isWithin(point, root)));
}

/** Why the kernel may not report every change below `root`. Undefined if it does. */
export function whyUnwatchable(root: string, mounts: readonly Mount[]): string | undefined {
  const above = mounts.filter(({ point }) => isWithin(root, point)).sort((a, b) => a.point.length - b.point.length);
  if (above.length === 0) return "this system's changes cannot be followed";
  const below = mounts.filter(({ point }) => point !== root && isWithin(point, root));
  const foreign = [above.at(-1)!, ...below].find(({ type }) => !LOCAL_TYPES.has(type));
  return foreign && `${foreign.point} is a ${foreign.type} mount`;
}
