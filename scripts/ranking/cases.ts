/** Case files, one JSON object a line, and the trees that their cases ask about. */
import { execFileSync } from "node:child_process";
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";

export type Span = [first: number, last: number];

export interface Gold {
  path: string;
  lines?: Span[];
  functions?: { name: string; lines: Span }[];
}

export interface Case {
  id: string;
  /** `owner/name`. */
  repo: string;
  commit: string;
  query: string;
  gold: Gold[];
  /** The folder to search, if not the whole repository. */
  root?: string;
  /** Only questions have one. */
  category?: string;
  /** `derive.ts` made it from a commit. */
  isDerived?: boolean;
}

export function readCases(file: string): Case[] {
  return readFileSync(file, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** The git directory at, or up to two levels below, `clones/owner+name`. */
export function gitDirOf(clones: string, repo: string): string {
  const wanted = repo.replace("/", "+").toLowerCase();
  const clone = readdirSync(clones).find((name) => name.toLowerCase() === wanted);
  const top = clone && join(clones, clone);
  const folders = top ? [top, ...readdirSync(top).flatMap((name) => [join(top, name), join(top, name, ".git")])] : [];
  const gitDir = folders.find((folder) => existsSync(join(folder, "objects")) && existsSync(join(folder, "HEAD")));
  if (!gitDir) throw new Error(`no clone of ${repo} in ${clones}`);
  return gitDir;
}

export function git(gitDir: string, args: string[], input?: string): Buffer {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  return execFileSync("git", ["--git-dir", gitDir, ...args], { input, env, maxBuffer: 2 ** 31 });
}

export function treeOf(work: string, { commit }: Case): string {
  return join(work, "trees", commit.slice(0, 12));
}

/** Deno writes all of a child's input before it reads any output, so the input must fit in a pipe's buffer. */
const BLOBS_PER_REQUEST = 1000;

/** Writes the blobs that `folder` lacks. A partial clone may not have them all. */
function storeBlobs(gitDir: string, folder: string, ids: string[]): void {
  const lacking = [...new Set(ids)].filter((id) => !existsSync(join(folder, id)));
  while (lacking.length > 0) {
    const request = lacking.splice(0, BLOBS_PER_REQUEST).map((id) => `${id}\n`).join("");
    const batch = git(gitDir, ["cat-file", "--batch"], request);
    for (let offset = 0; offset < batch.length;) {
      const headerEnd = batch.indexOf("\n", offset);
      const [id, type, size] = batch.toString("utf8", offset, headerEnd).split(" ");
      offset = headerEnd + 1;
      if (type === "missing") continue;
      writeFileSync(join(folder, id!), batch.subarray(offset, offset + Number(size)));
      offset += Number(size) + 1;
    }
  }
}

/** Writes the case's commit once, as hard links into one pool of blobs, so that hundreds of commits take little room. */
export function checkOut(work: string, clones: string, item: Case): void {
  const tree = treeOf(work, item);
  if (existsSync(tree)) return;
  const gitDir = gitDirOf(clones, item.repo);
  const blobs = join(work, "blobs", item.repo);
  mkdirSync(blobs, { recursive: true });
  const files = git(gitDir, ["ls-tree", "-r", "-z", item.commit]).toString().split("\0")
    .filter((entry) => entry.startsWith("100"))
    .map((entry) => ({ id: entry.slice(12, 52), path: join(`${tree}.part`, entry.slice(53)) }));
  storeBlobs(gitDir, blobs, files.map(({ id }) => id));
  rmSync(`${tree}.part`, { recursive: true, force: true });
  for (const folder of new Set(files.map(({ path }) => dirname(path)))) mkdirSync(folder, { recursive: true });
  for (const { id, path } of files) if (existsSync(join(blobs, id))) linkSync(join(blobs, id), path);
  renameSync(`${tree}.part`, tree);
}
