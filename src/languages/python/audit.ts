/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { WEAK_ALGORITHM } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "code-evaluation", calls: "eval exec execfile builtins.eval builtins.exec" },
    { kind: "shell-command", calls: "os.system os.popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pty.spawn" },
    { kind: "shell-command", calls: "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen", when: /\bshell ?= ?(?! |False|None|0)|["']-c["']/ },
    { kind: "unsafe-deserialization", calls: "pickle.loads pickle.load pickle.Unpickler cPickle.loads cPickle.load cloudpickle.loads dill.loads dill.load marshal.loads marshal.load shelve.open jsonpickle.decode joblib.load pandas.read_pickle yaml.unsafe_load" },
    { kind: "unsafe-deserialization", calls: "yaml.load yaml.load_all torch.load", unless: /(?:Safe|Base)Loader|weights_only ?= ?True/ },
    { kind: "sql-injection", calls: "*.execute *.executemany *.executescript *.raw *.RawSQL *.read_sql sqlalchemy.text", builtSql: true },
    { kind: "disabled-tls-check", code: /\b(?:verify(?:_ssl)?|check_hostname) ?= ?False\b|= ?ssl\.CERT_NONE\b/, clues: "verify check_hostname CERT_NONE" },
    { kind: "disabled-tls-check", calls: "ssl._create_unverified_context" },
    { kind: "raw-html", calls: "*.mark_safe markupsafe.Markup flask.Markup *.render_template_string" },
    { kind: "weak-hash", calls: "hashlib.md5 hashlib.sha1 MD5.new SHA1.new", unless: /usedforsecurity ?= ?False/ },
    { kind: "weak-hash", calls: "hashlib.new", when: WEAK_ALGORITHM },
  ],
};
