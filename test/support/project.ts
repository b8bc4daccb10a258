/** A scratch work dir with its own cache and home folders. Declare it with `using`, and it removes itself. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { run } from "./program.ts";

export class Project {
  /** `files` maps paths to text or bytes. */
  constructor(files = {}) {
    this.scratch = realpathSync(mkdtempSync(join(tmpdir(), "fastcontext-")));
    this.root = join(this.scratch, "repo");
    this.cache = join(this.scratch, "cache");
    this.home = join(this.scratch, "home");
    this.env = {
      FASTCONTEXT_CACHE_DIR: this.cache,
      GIT_CONFIG_GLOBAL: join(this.home, ".gitconfig"),
      GIT_CONFIG_NOSYSTEM: "1",
      XDG_CONFIG_HOME: join(this.home, ".config"),
    };
    /** The same environment, for the library. */
    this.settings = {
      cacheDir: this.cache,
      gitConfigs: [this.env.GIT_CONFIG_GLOBAL],
      defaultGitIgnore: join(this.env.XDG_CONFIG_HOME, "git/ignore"),
    };
    mkdirSync(this.root);
    this.write(files);
  }

  path(relative) {
    return join(this.root, relative);
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(this.path(path), content);
    }
  }

  remove(path) {
    rmSync(this.path(path), { recursive: true, force: true });
  }

  git(...args) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    const options = { cwd: this.root, env: { ...Deno.env.toObject(), ...this.env }, encoding: "utf8", stdio: "pipe" };
    return execFileSync("git", [...identity, ...args], options);
  }

  /** Runs the program in the work dir. */
  run(args, { env, ...options } = {}) {
    return run(args, { cwd: this.root, ...options, env: { ...this.env, ...env } });
  }

  /** Runs the program with `--json`, and parses what it prints. */
  async json(args, options) {
    const { status, stdout, stderr } = await this.run([...args, "--json"], options);
    assert.ok(status < 2, stderr);
    return JSON.parse(stdout);
  }

  [Symbol.dispose]() {
    // A server's child process ends a moment after the server, and may still be writing its index.
    for (let attempt = 1;; attempt++) {
      try {
        return rmSync(this.scratch, { recursive: true, force: true });
      } catch (error) {
        if (attempt === 50 || !/ENOTEMPTY/.test(error.message)) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      }
    }
  }
}

/** Text as UTF-16 with a byte order mark. */
export function utf16(text) {
  return new Uint8Array(Uint16Array.from(`\ufeff${text}`.split(""), (unit) => unit.charCodeAt(0)).buffer);
}
