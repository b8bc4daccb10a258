/**
 * Reads a file's kind, size, stamp and digest. Indexing and the check for changes both use this, so that they agree.
 */
import { host } from "../../host/mod.ts";
import { digestOf } from "../../workspace/digest.ts";
import type { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { settledStampOf, UNSETTLED } from "../../workspace/stamp.ts";
import type { Content, Workspace } from "../../workspace/workspace.ts";

export interface Examined {
  content: Content;
  size: number;
  stamp: number;
  /** The digest of a text file's bytes. It is 0 for other kinds of file. */
  digest: number;
}

export function examineFile(workspace: Workspace, path: string, buffer?: ReusedBuffer): Examined {
  const now = Date.now();
  const info = host.info(workspace.absolute(path));
  const content: Content = info?.kind === "file" ? workspace.load(path, info.size, buffer) : { kind: "unreadable" };
  return {
    content,
    size: content.kind === "text" ? content.bytes.length : info?.size ?? 0,
    // A read can fail for a passing reason that does not show in the stamp, so such a file is tried again next time.
    stamp: content.kind === "unreadable" ? UNSETTLED : settledStampOf(info, now),
    digest: content.kind === "text" ? digestOf(content.bytes) : 0,
  };
}
