/** Looks at a file in the one way that both indexing and the check for changes must share. */
import { host } from "../../host/mod.ts";
import { digestOf } from "../../workspace/digest.ts";
import type { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { settledStampOf, UNSETTLED } from "../../workspace/stamp.ts";
import type { Content, Workspace } from "../../workspace/workspace.ts";

export interface Examined {
  content: Content;
  size: number;
  stamp: number;
  /** Of text, else 0. */
  digest: number;
}

export function examineFile(workspace: Workspace, path: string, buffer?: ReusedBuffer): Examined {
  const now = Date.now();
  const info = host.info(workspace.absolute(path));
  const content: Content = info?.kind === "file" ? workspace.load(path, info.size, buffer) : { kind: "unreadable" };
  return {
    content,
    size: content.kind === "text" ? content.bytes.length : info?.size ?? 0,
    // What kept a file from being read may pass without a trace in its stamp.
    stamp: content.kind === "unreadable" ? UNSETTLED : settledStampOf(info, now),
    digest: content.kind === "text" ? digestOf(content.bytes) : 0,
  };
}
