/** What `audit` looks for, as data: the kinds of risk, and the calls and code that are of each kind. */

export interface Kind {
  cwe: string;
  /** The words of a topic that select it. */
  topic: RegExp;
  /** The risk lies in what is passed, so a call with only constant arguments ranks lower. */
  needsInput?: true;
}

/** The gravest first. */
export const KINDS = {
  "code-evaluation": { cwe: "CWE-95", topic: /^(?:eval(?:s|uat\w+)?|exec|execution|rce)$/, needsInput: true },
  "shell-command": { cwe: "CWE-78", topic: /^(?:shells?|commands?|exec|subprocess\w*|spawn\w*)$/, needsInput: true },
  "unsafe-deserialization": { cwe: "CWE-502", topic: /^(?:(?:de|un)?seriali[sz]\w+|unpickl\w+)$/, needsInput: true },
  "sql-injection": { cwe: "CWE-89", topic: /^(?:sqli?|quer(?:y|ies))$/ },
  "disabled-tls-check": { cwe: "CWE-295", topic: /^(?:tls|ssl|https|cert\w*|verif\w+)$/ },
  "raw-html": { cwe: "CWE-79", topic: /^(?:html|xss|scripting|unescaped)$/, needsInput: true },
  "unsafe-c-string": { cwe: "CWE-120", topic: /^(?:buffers?|overflows?|overruns?|memory|c)$/, needsInput: true },
  "weak-hash": { cwe: "CWE-328", topic: /^(?:hash\w*|digests?|crypto\w*|md5|sha1)$/ },
} satisfies Record<string, Kind>;
export type KindName = keyof typeof KINDS;

/** Words that select kinds only when no other word does: `SQL injection` is not about shells. */
export const BROAD_TOPICS: Record<string, KindName[]> = {
  injection: ["code-evaluation", "shell-command", "sql-injection", "raw-html"],
  string: ["unsafe-c-string"],
};

export interface Rule {
  kind: KindName;
  /** Names from the table of languages, separated by spaces. */
  languages: string;
  /**
   * Separated by spaces. `eval` is a global function, `os.system` a member of a module or class however it was
   * imported, and `*.execute` has any receiver or none.
   */
  calls?: string;
  /** Conditions on the text of the arguments. */
  when?: RegExp;
  unless?: RegExp;
  /** An argument must be SQL that is put together from strings and values. */
  builtSql?: true;
  /** The call only starts a builder, which takes its arguments in the rest of the statement. */
  isBuilder?: true;
  /** A risk that is no call. What it passes is the rest of its line. */
  code?: RegExp;
  /** Every match of `code` holds one of these words. */
  clues?: string;
  /** The `code` is part of a template, which the parser does not read. */
  inMarkup?: true;
}

type Rules = Omit<Rule, "kind">[];

const JS = "javascript typescript tsx vue svelte";
const JVM = "java kotlin scala";
const C = "c cpp";
const WEAK_ALGORITHM = /["':](?:md[245]|sha-?1|sha)(?![\w-])/i;

// deno-fmt-ignore
const RULES_BY_KIND: Record<KindName, Rules> = {
  "code-evaluation": [
    { languages: "python", calls: "eval exec execfile builtins.eval builtins.exec" },
    { languages: JS, calls: "eval Function window.eval globalThis.eval vm.runInContext vm.runInNewContext vm.runInThisContext vm.Script vm.compileFunction" },
    { languages: JS, calls: "setTimeout setInterval", when: /set(?:Timeout|Interval)\(["'`]/ },
    { languages: "ruby", calls: "eval Kernel.eval binding.eval" },
    { languages: "ruby", calls: "*.instance_eval *.class_eval *.module_eval", when: /_eval[( ](?!do\b|[{&)])/ },
    { languages: "php", calls: "eval create_function" },
    { languages: "bash", calls: "eval" },
    { languages: "lua", calls: "load loadstring" },
    { languages: JVM, calls: "engine.eval scriptEngine.eval *.parseExpression *.GroovyShell Ognl.getValue MVEL.eval" },
    { languages: "csharp", calls: "CSharpScript.EvaluateAsync CSharpScript.RunAsync *.CompileAssemblyFromSource" },
    { languages: "elixir", calls: "Code.eval_string Code.eval_quoted Code.eval_file EEx.eval_string" },
    { languages: "swift", calls: "*.evaluateJavaScript *.evaluateScript" },
    { languages: "dart", calls: "Isolate.spawnUri" },
    { languages: C, calls: "PyRun_SimpleString PyRun_String luaL_dostring" },
    { languages: "bsl", calls: "Выполнить Вычислить Execute Eval" },
  ],
  "shell-command": [
    { languages: "python", calls: "os.system os.popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pty.spawn" },
    { languages: "python", calls: "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen", when: /\bshell ?= ?(?! |False|None|0)|["']-c["']/ },
    { languages: JS, calls: "child_process.exec child_process.execSync shelljs.exec" },
    { languages: JS, calls: "child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync Deno.Command Bun.spawn", when: /\bshell: ?(?! |false)|["']-c["']/ },
    { languages: "go", calls: "exec.Command exec.CommandContext syscall.Exec os.StartProcess" },
    { languages: "rust", calls: "process.Command.new", isBuilder: true },
    { languages: "rust", calls: "libc.system" },
    { languages: JVM, calls: "getRuntime.exec runtime.exec *.ProcessBuilder process.Process" },
    { languages: C, calls: "system std.system popen _popen execl execlp execle execv execvp execve WinExec call_usermodehelper" },
    { languages: "csharp", calls: "Process.Start *.ProcessStartInfo" },
    { languages: "ruby", calls: "system exec spawn Kernel.system Kernel.exec Process.spawn IO.popen Open3.popen3 Open3.capture2 Open3.capture2e Open3.capture3" },
    { languages: "ruby", code: /(?:(?<=^[ \t]*|[=(] ?|\b(?:return|puts) )`|%x[({[])(?=[^`\n]{0,200}#\{)/m, clues: "#{" },
    { languages: "php", calls: "system exec shell_exec passthru popen proc_open pcntl_exec Process.fromShellCommandline" },
    { languages: "bash", calls: "sh bash", when: /sh -c / },
    { languages: "lua", calls: "os.execute io.popen fn.system" },
    { languages: "elixir", calls: "System.shell System.cmd os.cmd" },
    { languages: "haskell", calls: "*.callCommand *.spawnCommand *.runCommand system shell Process.system Process.shell" },
    { languages: "swift", calls: "Process NSTask system popen" },
    { languages: "dart", calls: "Process.run Process.runSync Process.start" },
    { languages: "zig", calls: "Child.init Child.run process.execv" },
    { languages: "bsl", calls: "ЗапуститьПриложение КомандаСистемы НачатьЗапускПриложения RunApp System" },
  ],
  "unsafe-deserialization": [
    { languages: "python", calls: "pickle.loads pickle.load pickle.Unpickler cPickle.loads cPickle.load cloudpickle.loads dill.loads dill.load marshal.loads marshal.load shelve.open jsonpickle.decode joblib.load pandas.read_pickle yaml.unsafe_load" },
    { languages: "python", calls: "yaml.load yaml.load_all torch.load", unless: /(?:Safe|Base)Loader|weights_only ?= ?True/ },
    { languages: JS, calls: "*.unserialize" },
    { languages: JVM, calls: "*.readUnshared *.XMLDecoder *.fromXML *.enableDefaultTyping SerializationUtils.deserialize" },
    { languages: JVM, calls: "*.readObject", when: /readObject\(\)/ },
    { languages: "csharp", calls: "*.BinaryFormatter *.SoapFormatter *.NetDataContractSerializer *.LosFormatter" },
    { languages: "csharp", code: /= ?TypeNameHandling\.(?:All|Auto|Objects)\b/, clues: "TypeNameHandling" },
    { languages: "ruby", calls: "Marshal.load Marshal.restore YAML.load YAML.unsafe_load Psych.unsafe_load" },
    { languages: "php", calls: "unserialize", unless: /allowed_classes/ },
    { languages: "elixir", calls: "erlang.binary_to_term", unless: /:safe\b/ },
    { languages: "swift", calls: "NSKeyedUnarchiver.unarchiveObject NSKeyedUnarchiver.unarchiveTopLevelObjectWithData" },
    { languages: "bsl", calls: "ЗначениеИзСтрокиВнутр ЗначениеИзФайла ValueFromStringInternal ValueFromFile" },
  ],
  "sql-injection": [
    { languages: "python", calls: "*.execute *.executemany *.executescript *.raw *.RawSQL *.read_sql sqlalchemy.text", builtSql: true },
    { languages: `${JS} php ruby lua dart swift zig`, calls: "*.query *.execute *.exec *.prepare *.raw", builtSql: true },
    { languages: `${JS} dart`, calls: "*.$queryRawUnsafe *.$executeRawUnsafe *.rawQuery", builtSql: true },
    { languages: "php", calls: "mysql_query mysqli_query pg_query *.statement *.unprepared DB.select", builtSql: true },
    { languages: "ruby", calls: "*.find_by_sql *.exec_query *.select_all", builtSql: true },
    { languages: "go csharp", calls: "*.Query *.QueryRow *.QueryContext *.QueryRowContext *.Exec *.ExecContext *.Prepare *.Raw", builtSql: true },
    { languages: "csharp", calls: "*.SqlCommand *.Execute *.FromSqlRaw *.ExecuteSqlRaw", builtSql: true },
    { languages: JVM, calls: "*.execute *.exec *.executeQuery *.executeUpdate *.prepareStatement *.createQuery *.createNativeQuery *.rawQuery *.execSQL", builtSql: true },
    { languages: "rust elixir haskell", calls: "*.query *.query! *.query_ *.execute *.execute_ *.sql_query *.prepare", builtSql: true },
    { languages: C, calls: "sqlite3_exec sqlite3_prepare_v2 mysql_query PQexec", builtSql: true },
    { languages: "bsl", code: /Запрос\.Текст ?= ?[^;]{0,400}\+|Query\.Text ?= ?[^;]{0,400}\+/, clues: "Запрос Query" },
  ],
  "disabled-tls-check": [
    { languages: "python", code: /\b(?:verify(?:_ssl)?|check_hostname) ?= ?False\b|= ?ssl\.CERT_NONE\b/, clues: "verify check_hostname CERT_NONE" },
    { languages: "python", calls: "ssl._create_unverified_context" },
    { languages: JS, code: /\b(?:rejectUnauthorized|strictSSL) ?[:=] ?false\b|\bNODE_TLS_REJECT_UNAUTHORIZED ?= ?["']?0/, clues: "rejectUnauthorized strictSSL NODE_TLS_REJECT_UNAUTHORIZED" },
    { languages: "go", code: /\bInsecureSkipVerify *[:=] *true\b/, clues: "InsecureSkipVerify" },
    { languages: "rust", calls: "*.danger_accept_invalid_certs *.danger_accept_invalid_hostnames", unless: /false/ },
    { languages: JVM, code: /\b(?:NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy)[.(]/, clues: "NoopHostnameVerifier InsecureTrustManagerFactory TrustAllStrategy" },
    { languages: `${C} php`, code: /\bCURLOPT_SSL_VERIFY(?:PEER|HOST) ?(?:,|=>) ?(?:0|false)/i, clues: "CURLOPT_SSL_VERIFYPEER CURLOPT_SSL_VERIFYHOST" },
    { languages: C, calls: "SSL_CTX_set_verify SSL_set_verify", when: /SSL_VERIFY_NONE/ },
    { languages: "csharp", code: /ValidationCallback ?\+?= ?[^;]{0,80}(?:=> ?true|DangerousAcceptAny)/, clues: "ServerCertificateValidationCallback ServerCertificateCustomValidationCallback" },
    { languages: "ruby", code: /\bOpenSSL::SSL::VERIFY_NONE\b/, clues: "VERIFY_NONE" },
    { languages: "elixir", code: /\bverify: :verify_none\b/, clues: "verify_none" },
    { languages: "bash", calls: "curl wget", when: / (?:-[a-zA-Z]{0,6}k[a-zA-Z]{0,6}|--insecure|--no-check-certificate)(?![\w-])/ },
    { languages: "dart", code: /\bbadCertificateCallback ?=[^;]{0,120}=>\s{0,20}true/, clues: "badCertificateCallback" },
    { languages: "swift", calls: "DisabledTrustEvaluator" },
  ],
  "raw-html": [
    { languages: "python", calls: "*.mark_safe markupsafe.Markup flask.Markup *.render_template_string" },
    { languages: JS, code: /\.(?:inner|outer)HTML ?\+?=(?!=)|\bdangerouslySetInnerHTML ?[=:] ?\{/, clues: "innerHTML outerHTML dangerouslySetInnerHTML" },
    { languages: JS, calls: "document.write document.writeln *.insertAdjacentHTML *.bypassSecurityTrustHtml" },
    { languages: "vue svelte", code: /\bv-html="|\{@html /, clues: "html", inMarkup: true },
    { languages: "go", calls: "template.HTML template.JS template.HTMLAttr" },
    { languages: "ruby", code: /\.html_safe\b(?!\?)/, clues: "html_safe" },
    { languages: "php", calls: "*.HtmlString" },
    { languages: "php", code: /\b(?:echo|print) \$_(?:GET|POST|REQUEST|COOKIE)\b/, clues: "echo print" },
    { languages: "csharp", calls: "Html.Raw *.HtmlString *.MarkupString" },
    { languages: "elixir", calls: "HTML.raw" },
    { languages: "rust", calls: "*.PreEscaped *.set_inner_html" },
    { languages: "haskell", calls: "*.preEscapedToHtml *.toHtmlRaw" },
  ],
  "unsafe-c-string": [
    { languages: C, calls: "gets strcpy strcat stpcpy wcscpy wcscat sprintf vsprintf std.strcpy std.strcat std.sprintf" },
    { languages: C, calls: "scanf fscanf sscanf", when: /scanf\([^;]{0,200}%s/ },
  ],
  "weak-hash": [
    { languages: "python", calls: "hashlib.md5 hashlib.sha1 MD5.new SHA1.new", unless: /usedforsecurity ?= ?False/ },
    { languages: "python", calls: "hashlib.new", when: WEAK_ALGORITHM },
    { languages: JS, calls: "*.createHash subtle.digest", when: WEAK_ALGORITHM },
    { languages: "go", calls: "md5.New md5.Sum sha1.New sha1.Sum" },
    { languages: "rust", calls: "md5.compute Md5.new Md5.digest Sha1.new Sha1.digest" },
    { languages: JVM, calls: "MessageDigest.getInstance", when: WEAK_ALGORITHM },
    { languages: JVM, calls: "DigestUtils.md5 DigestUtils.md5Hex DigestUtils.sha1Hex Hashing.md5 Hashing.sha1" },
    { languages: `${C} swift`, calls: "MD5 MD5_Init MD4_Init SHA1 SHA1_Init EVP_md5 EVP_sha1 CC_MD5 CC_SHA1 MD5.hash SHA1.hash" },
    { languages: C, calls: "crypto_alloc_shash crypto_alloc_ahash", when: WEAK_ALGORITHM },
    { languages: "csharp", calls: "MD5.Create SHA1.Create MD5.HashData SHA1.HashData *.MD5CryptoServiceProvider *.SHA1Managed" },
    { languages: "ruby", calls: "MD5.hexdigest MD5.digest SHA1.hexdigest SHA1.digest Digest.MD5 Digest.SHA1" },
    { languages: "php", calls: "md5 sha1 md5_file sha1_file" },
    { languages: "php elixir", calls: "hash crypto.hash", when: WEAK_ALGORITHM },
    { languages: "bash", calls: "md5sum sha1sum" },
    { languages: "dart zig", calls: "md5.convert sha1.convert Md5.hash Md5.init Sha1.hash Sha1.init" },
    { languages: "bsl", code: /(?:ХешФункция|HashFunction)\.(?:MD5|SHA1)\b/, clues: "ХешФункция HashFunction" },
  ],
};

export const RULES: readonly Rule[] = Object.entries(RULES_BY_KIND)
  .flatMap(([kind, rules]) => rules.map((rule) => ({ ...rule, kind: kind as KindName })));
