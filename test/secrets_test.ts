/** Private keys and credential files are in no output, and the source around them stays searchable. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { withoutAccessTokens } from "../src/workspace/access_tokens.ts";
import { chunksWithoutPrivateKeys, withoutPrivateKeys } from "../src/workspace/private_keys.ts";
import { GraphProject } from "./support/graph.ts";
import { answerOf, openIndex } from "./support/index.ts";
import { Project, utf16 } from "./support/project.ts";
import { runs } from "./support/runs.ts";
import { searcherOf } from "./support/search.ts";

const FRAMES = [
  ["-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----"],
  ["-----BEGIN OPENSSH PRIVATE KEY-----", "-----END OPENSSH PRIVATE KEY-----"],
  ["-----BEGIN EC PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES,0\n", "-----END EC PRIVATE KEY-----"],
  ["-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2\n", "-----END PGP PRIVATE KEY BLOCK-----"],
  ["---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\nComment: mine", "---- END SSH2 ENCRYPTED PRIVATE KEY ----"],
  ["PuTTY-User-Key-File-3: ssh-rsa\nPrivate-Lines: 3", "Private-MAC: 00"],
];
const eachLine = (wrap) => (key) => key.split("\n").map(wrap).join("\n");
/** Ways to write a key into a file, for which a made-up body of one short word is hidden too. */
const PLAIN_FORMS = [
  (key) => key,
  (key) => `KEY = """${key}"""`,
  (key) => JSON.stringify({ key }),
  (key) => JSON.stringify(JSON.stringify({ key })),
  (key) => JSON.stringify({ key: key.replaceAll("\n", "\r\n") }).replaceAll("/", "\\/"),
  (key) => JSON.stringify(key.split("\n"), null, 2),
  (key) => `<key value="${key.replaceAll("\n", "&#10;")}"/>`,
  eachLine((line) => `    ${line}`),
  eachLine((line) => `# ${line}`),
  eachLine((line) => `// ${line}`),
  eachLine((line) => `+${line}`),
  eachLine((line) => `  "${line}\\n" +`),
  eachLine((line) => `  + "${line}\\n"`),
  eachLine((line) => `  b'${line}\\n'`),
  eachLine((line) => `${line}\\n\\`),
];
const FORMS = [
  ...PLAIN_FORMS,
  (key) => `KEY="${key.replaceAll("\n", " ")}"`,
  (key) => JSON.stringify(key.split("\n")),
  eachLine((line) => `  pem.append("${line}\\n");`),
  eachLine((line) => `echo "${line}" >> id`),
  eachLine((line) => `12:00:01 INFO loader: ${line}`),
];

/** Lines of base64 that depend only on the seed. */
function bodyOf(seed, count, lastLength) {
  const line = (i) => createHash("sha384").update(`${seed} ${i}`).digest("base64");
  return [...Array.from({ length: count }, (_, i) => line(i)), `${line(-1).slice(0, lastLength)}=`];
}

Deno.test("a key is hidden in every form and at every cut of a stream, and other lines stay as they are", async () => {
  const body = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 12 }), fc.integer({ min: 11, max: 63 }));
  const drawn = [body, fc.constantFrom(...FRAMES), fc.constantFrom(...FORMS), fc.integer({ min: 1, max: 5 })];
  await fc.assert(
    fc.asyncProperty(...drawn, (shape, [header, footer], form, chunkLines) => {
      const lines = bodyOf(...shape);
      const key = form([header, ...lines, footer].join("\n"));
      const text = `before\n${key}\nbetween\n${key}\nafterwards\n`;
      const hidden = withoutPrivateKeys(text);
      for (const line of lines) assert.ok(!hidden.includes(line.slice(2, 10)), hidden);
      const placesOf = (text) => text.split("\n").map((line) => /^(?:before|between|afterwards)$/.test(line));
      assert.deepEqual(placesOf(hidden), placesOf(text));
      const chunks = text.match(new RegExp(`(?:.*\n){1,${chunkLines}}`, "g"));
      assert.equal([...chunksWithoutPrivateKeys(chunks)].join(""), hidden);
    }),
    runs(600),
  );
});

Deno.test("short, cut and encoded keys are hidden", () => {
  const keys = FRAMES.map(([header, footer]) => `${header}\nMADEUPBODY\n${footer}`);
  const [line] = bodyOf(1, 1, 0);
  const texts = [
    ...keys.flatMap((key) => PLAIN_FORMS.map((form) => form(key))),
    ...FORMS.map((form) => form(keys[0])),
    `${FRAMES[0][0]}\nMADEUPBODY\n`,
    `key = "${FRAMES[0][0]}\\n${line}MADEUPBODY`,
    "identity: AGE-SECRET-KEY-1MADEUPBODYMADEUPBODYMADEUPBODY",
    "-----BEGIN OpenVPN Static key V1-----\nMADEUPBODY\n-----END OpenVPN Static key V1-----",
  ];
  for (const text of texts) assert.doesNotMatch(withoutPrivateKeys(text), /MADEUPBODY/);
  assert.equal(withoutPrivateKeys(`tls.key: ${btoa(keys[0])}\nkind: x\n`), "tls.key: ████████\nkind: x\n");
});

Deno.test("source that only mentions a key's header is unchanged", () => {
  const [header, footer] = FRAMES[0];
  const texts = [
    `HEADER = "${header}"\nFOOTER = "${footer}"\n`,
    `if text.startswith("${header}"):\n    continue\nparsePkcs8PrivateKeyFromPemEncodedString(text)\n`,
    `const pem = "${header}\\n" + encodedBody + "\\n${footer}";`,
    `const pem = "${header}\\n"+encodedBody+"\\n${footer}";`,
    `const pem = [\n  "${header}",\n  encodedBody,\n  "${footer}",\n];`,
    `pem = f"${header}\\n{encoded_body}\\n${footer}"`,
    `const pem = \`${header}\n\${encodedBody}\n${footer}\`;`,
    `Paste all between ${header} and ${footer} here.`,
    `# A key starts with ${header}\ndef load_key(path):\n    return read(path)\n# and ends with ${footer}\n`,
    `pem.replace("${header}", "")\n  .replace("${footer}", "")`,
    `ca.crt: ${btoa("-----BEGIN CERTIFICATE-----\nabc")}`,
  ];
  for (const text of texts) assert.equal(withoutPrivateKeys(text), text);
});

Deno.test("no operation shows an embedded key, and the rest of its file is found on the right lines", async () => {
  const key = `${FRAMES[0][0]}\nzzdummyzz\n${FRAMES[0][1]}`;
  const code = `KEY = """\n${key}\n"""\n\ndef sign(data):\n    return KEY\n`;
  // The key lies across the end of the first chunk of a file that is streamed.
  const log = `${"x".repeat(2 ** 16 - 31)}\n${key}\n${`${"y".repeat(1023)}\n`.repeat(2 ** 15)}`;
  const sql = `-----------\n/*\n${key}\n*/\nselect sign;\n`;
  using project = new Project({ "a.py": code, "wide.py": utf16(code), "big.log": log, "b.sql": sql });
  using index = openIndex(project);
  const requests = [
    ["index", {}],
    ["explore", { query: "KEY in a.py" }],
    ["grep", { pattern: "zzd|BEGIN", context: 1, maxTokens: 500 }],
    ["grep", { pattern: "KEY-+\\n.*", multiline: true, paths: ["a.py"] }],
    ...["a.py", "wide.py", "big.log:2-5"].map((path) => ["read", { path }]),
  ];
  for (const request of requests) assert.doesNotMatch(await answerOf(index, ...request), /zzdummyzz|refused/);
  assert.ok(!readFileSync(index.file).includes("zzdummyzz"));
  assert.deepEqual(await index.use((snapshot) => snapshot.mentions("zzdummyzz")), []);
  assert.match(await answerOf(index, "def", { name: "sign" }), /a\.py:7-8[^]*wide\.py:7-8/);
  assert.match(await answerOf(index, "grep", { pattern: "select" }), /^b\.sql:7:/);
});

Deno.test("credential files are withheld, and templates and source with similar names are not", async () => {
  const withheld = ("app.env.local env.local .flaskenv .envrc.local .env.local.php credentials.json secrets.yaml " +
    "config/secrets.prod.yml .streamlit/secrets.toml kubeconfig prod.kubeconfig .kube/config .aws/credentials " +
    "terraform.tfstate.1700000000.backup secrets.auto.tfvars client_secret_1.json example.com.key .terraformrc " +
    ".config/gh/hosts.yml secrets/db_password.txt .vault_pass service-account.json android/key.properties " +
    ".bash_history .vscode/sftp.json root_password.txt").split(" ");
  const shown = (".env.example.complete .env.local.sample src/.env.d.ts env.py env.test.ts app.env.ts secrets.py " +
    "credentials.go docs/secrets.md secrets.example.yaml credentials.json.template kubeconfig.go id_rsa.pub " +
    "chart/templates/secrets.yaml locales/de/credentials.json secrets/key.go .env.defaults common-passwords.txt " +
    "mail/reset_password.txt").split(" ");
  using project = new Project(Object.fromEntries([...withheld, ...shown].map((path) => [path, "LIMIT=1\n"])));
  const run = await searcherOf(project);
  assert.deepEqual((await run("grep", "-l", "LIMIT")).stdout.trim().split("\n"), shown.sort());
});

Deno.test("the target of a link with the name of a credential file is withheld for as long as the link is", async () => {
  using project = new Project({ "shared/values": "RATE=zzdummyzz\n", "app/a.py": "RATE\n", ".ignore": ".env\n" });
  const run = await searcherOf(project);
  assert.match((await run("grep", "RATE")).stdout, /zzdummyzz/);
  symlinkSync("../shared/values", project.path("app/.env"));
  for (const more of [[], ["shared"], ["--no-ignore"]]) {
    assert.doesNotMatch((await run("grep", "RATE", ...more)).stdout, /zzdummyzz/);
  }
  await assert.rejects(run("read", "shared/values"), /credential file/);
  using index = openIndex(project);
  assert.deepEqual(await index.use((snapshot) => snapshot.mentions("zzdummyzz")), []);
  project.remove("app/.env");
  assert.match((await run("grep", "RATE")).stdout, /zzdummyzz/);
});

const randomText = (length) =>
  createHash("sha512").update(`${length}`).digest("base64").replace(/\W/g, "").slice(0, length);

Deno.test("an access token is hidden at any offset, and its prefix stays", () => {
  const tokens = [["ghp_", 36], ["sk_live_", 24], ["xoxb-", 50], ["sk-ant-", 70], ['AWS_SECRET_ACCESS_KEY="', 40]];
  fc.assert(
    fc.property(fc.constantFrom(...tokens), fc.stringMatching(/^[a/ ]{0,90}[ /=é]$/), ([prefix, length], lead) => {
      assert.equal(withoutAccessTokens(`${lead}${prefix}${randomText(length)}"\n`), `${lead}${prefix}████████"\n`);
    }),
    { seed: 1 },
  );
});

Deno.test("placeholders and code that only look like access tokens are unchanged", () => {
  const text = `ghp_${
    "x".repeat(36)
  } ghp_token_of_the_user_who_made_it /ghp_[A-Za-z0-9]{36}/ sk_live_YourKeyGoesHere1234567890
    npm_config_registry_for_all_Scoped_packages task-proj-${randomText(30)} secret_key=${randomText(33)}EXAMPLE`;
  assert.equal(withoutAccessTokens(text), text);
});

Deno.test("no operation shows an access token", async () => {
  const secret = randomText(36);
  using project = new GraphProject({ "a.py": `def upload_token():\n    return "ghp_${secret}"\n` });
  const asked = { grep: { pattern: "ghp_" }, read: { path: "a.py" }, def: { name: "upload_token" } };
  for (const [operation, args] of Object.entries({ ...asked, explore: { query: "the token of an upload" } })) {
    assert.match(await project.text(operation, args), /"ghp_████████"/, operation);
  }
  assert.equal(await project.text("grep", { pattern: secret.slice(5, 20) }), "");
});
