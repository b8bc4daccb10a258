/**
 * Measures how often `impact` names a test file that a real fix changed, when it sees only the fix's other files.
 *
 *     deno run -A scripts/oracles/impact.ts CASES.jsonl CLONES [REPO…]
 *
 * Each case has a `repo` (`owner/name`), the `commit` before the fix, and an `id` that ends in `-` and the fix's commit.
 * CLONES is the path of a repository's git folder, with `{}` in place of `owner+name`. The clones are only read.
 */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { Repository } from "../../src/mod.ts";

interface Case {
  id: string;
  repo: string;
  commit: string;
}

/** These patterns are the script's own, so that the product does not choose the cases that it is measured on. */
const TEST_SIDE =
  /(?:^|\/)(?:tests?|__tests__|e2e|testdata|_*snapshots_*|\.snapshots)\/|[._](?:test|spec|e2e-spec)\.\w+$/;
const TEST_FILE =
  /(?:[._](?:test|spec|e2e-spec)\.\w+|(?:^|\/)test_[^/.]*(?:\.py)?|Test\.\w+|(?:^|\/)tests\/[^/]+\.rs)$/;
const FIRST = 5;

const [casesFile, clones, ...only] = process.argv.slice(2);
const cases = readFileSync(casesFile!, "utf8").trim().split("\n").map((line): Case => JSON.parse(line))
  .filter(({ repo }) => only.length === 0 || only.includes(repo));
const ranks: number[] = [];

function report(name: string, found: number[]): void {
  const within = (limit: number) => found.filter((rank) => rank <= limit).length;
  console.log(`${name}: ${found.length} fixes, first ${within(1)}, in the first ${FIRST} ${within(FIRST)}`);
}

for (const [repo, ofRepo] of Map.groupBy(cases, (one) => one.repo)) {
  const scratch = mkdtempSync(join(tmpdir(), "impact-"));
  const root = join(scratch, "tree");
  mkdirSync(root);
  const gitDir = clones!.replace("{}", repo.replace("/", "+"));
  const env = {
    ...process.env,
    GIT_DIR: gitDir,
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: join(scratch, "index"),
  };
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: root, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  const repository = new Repository(root, { cache: false });
  const start = ranks.length;
  for (const { id, commit } of ofRepo) {
    const fix = id.slice(id.lastIndexOf("-") + 1);
    const pathsOf = (...filter: string[]) =>
      git("diff", "--name-only", "--no-renames", "-z", ...filter, commit, fix).split("\0").filter(Boolean);
    const expected = pathsOf("--diff-filter=M").filter((path) => TEST_FILE.test(path));
    const source = pathsOf().filter((path) => !TEST_SIDE.test(path) && !TEST_FILE.test(path));
    if (expected.length === 0 || source.length === 0) continue;

    // The tests stay as they were before the fix, so that what the fix added to them gives nothing away.
    // A partial clone lacks its largest files.
    const objects = git("rev-list", "--objects", "--missing=print", "--no-walk", commit);
    const absent = git("ls-tree", "-r", "-z", commit).split("\0")
      .filter((entry) => entry && objects.includes(`?${entry.split(/\s/)[2]}`))
      .map((entry) => `:(exclude,literal)${entry.split("\t")[1]}`);
    const literal = source.map((path) => `:(literal)${path}`);
    git("restore", "--source", commit, "--staged", "--worktree", "--", ".", ...absent);
    git("restore", "--source", fix, "--staged", "--worktree", "--", ...literal);
    const { results } = await repository.impact("-", { diff: git("diff", commit, fix, "--", ...literal) });
    const listed = results.filter(({ type }) => type === "test").map(({ path }) => path);
    const rank = listed.findIndex((path) => expected.includes(path)) + 1 || Infinity;
    ranks.push(rank);
    if (rank > FIRST) console.log(`  ${id}: ${expected[0]} is at ${rank}, after ${listed.slice(0, FIRST).join(" ")}`);
  }
  report(repo, ranks.slice(start));
  await repository.close();
  rmSync(scratch, { recursive: true });
}
report("all", ranks);
