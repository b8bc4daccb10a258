/** The wordings of the short questions that have an exact answer, as data. */

export type FormRoute =
  | "audit"
  | "callees"
  | "callers"
  | "definition"
  | "dependencies"
  | "files"
  | "importers"
  | "imports"
  | "lines"
  | "marks"
  | "outline"
  | "overview"
  | "setting"
  | "subtypes"
  | "suite"
  | "symbol"
  | "tests"
  | "trace"
  | "understand"
  | "uses";

interface Wordings {
  route: FormRoute;
  /**
   * Separated by spaces. Compiling every pattern takes longer than most answers do, so the patterns are tried only if a
   * word of the question starts with one of these.
   */
  cues: string;
  /**
   * A pattern sees the question without its opening and closing courtesies. One that starts with `!` is also how people
   * name a topic (`memory usage`, `test client`), so its subject must be code.
   */
  patterns: string[];
}

export const CODE_KIND = "(?:function|func|fn|def|method|class|struct|interface|trait|enum|macro|symbol|procedure)";
const KIND = `(?:${CODE_KIND}|type|constant|variable|module|package|library|file|header|folder|directory|setting|` +
  "option|flag|env(?:ironment)? var(?:iable)?)";
const slot = (name: string): string => `(?:the )?(?:${KIND}(?::| named| called)? )?(?<${name}>[^ ]+?)(?: ${KIND})?`;

const PARTS: Record<string, string> = {
  SUBJECT: `${slot("subject")}(?: (?:in|of|from|on) ${slot("place")})?`,
  SOURCE: slot("subject"),
  TARGET: slot("target"),
  WHO: "(?:who|what|(?:(?:which|what) )?(?:other )?(?:functions?|methods?|files?|modules?|class(?:es)?|code|places?|" +
    "packages?)(?: that| which)?|everything that|everywhere that|where do (?:we|i|you))",
  WHAT: "(?:what|who|(?:which|what) (?:other )?(?:functions?|methods?|files?|modules?|packages?|libraries|headers))",
  WHERE: "(?:(?:(?:places?|locations?) )?where(?: is| are|'s| does)?|(?:in )?(?:which|what) file is)",
  TESTS:
    "(?:(?:unit|integration|existing) )?(?:tests?|specs?|unittests?)(?: (?:cases?|files?|functions?|suites?|coverage))?",
  REPO: "(?:(?:this|the) )?(?:repo|repository|project|code ?base|code)",
  WITHIN: `(?: (?:in|under|inside) ${slot("place")})?`,
  RANGE: "lines? (?<target>\\d{1,9}(?:(?:-|–| to | through )\\d{1,9})?)",
  MARK: "(?:TODO|FIXME|XXX|HACK)s?",
  CODE_KIND,
};

/** The first match wins. */
export const WORDINGS: Wordings[] = [
  {
    route: "overview",
    cues: "overview map tour summar layout structur architecture repo project code organi laid",
    patterns: [
      "(?:an? )?(?:high-level )?(?:REPO )?(?:overview|map|tour|summary|(?:(?:folder|directory|file) )?(?:layout|structure)|architecture)(?: of REPO(?: structure| layout| architecture)?)?",
      "(?:an? )?(?:overview|map|tour|layout|structure) (?:of )?SOURCE",
      "(?:what is|what's|what does|explain|describe|summari[sz]e|understand|explore) REPO(?: do| about)?",
      "how is (?:REPO|SOURCE) (?:organi[sz]ed|structured|laid out)",
    ],
  },
  {
    route: "lines",
    cues: "line",
    patterns: [
      "(?:(?:read|open|print|view) )?SOURCE,? (?:at |from )?RANGE",
      "(?:(?:read|print|view) )?RANGE (?:of|in|from) SOURCE",
    ],
  },
  {
    route: "marks",
    cues: "todo fixme xxx hack",
    patterns: [
      "(?<subject>MARK(?:(?:, ?|/| and | or )MARK)*) (?:comments?|markers?)WITHIN",
      "!(?:WHERE (?:the )?|are there (?:any )?)?(?<subject>MARK(?:(?:, ?|/| and | or )MARK)*)WITHIN",
    ],
  },
  {
    route: "files",
    cues: "file * template script",
    patterns: [
      "(?:WHERE (?:the )?|which |what )?files? (?:are |is )?(?:named|called|matching|match|ending (?:in|with)) (?<subject>[^ ]+)WITHIN",
      "(?<subject>[\\w./-]*\\*[\\w*/-]*\\.[\\w*{},.]+)(?: files| templates| scripts)?WITHIN",
      "(?<subject>[\\w-]*\\.\\w+) filesWITHIN",
    ],
  },
  {
    route: "suite",
    cues: "test spec unittest",
    patterns: [
      "(?:WHERE (?:all )?(?:the )?)?TESTS(?: (?:are|live|located|kept|folders?|director(?:y|ies)))?",
      "(?:how (?:do|can) (?:i|we|you) |how to )?run (?:all )?(?:the )?TESTS",
      "(?:how is REPO tested|(?:are there|what|which) (?:any )?TESTS(?: exist| are there)?|where do (?:the )?TESTS live)",
    ],
  },
  {
    route: "tests",
    cues: "test spec unittest cover",
    patterns: [
      "(?:(?:WHERE|are there|is there) (?:the |any |a )?|which |what )?TESTS (?:(?:that|which) )?(?:for|of|cover(?:s|ing)?|tests?|exercises?|calls?|uses?|touch(?:es)?|exist for) SUBJECT",
      "(?:(?:where|how) )?(?:is|are) SUBJECT (?:tested|covered(?: by tests)?)",
      "(?:how (?:do|can) i |how to )?run (?:the )?TESTS for SUBJECT",
      "!(?:how (?:do|can) i |how to )?test SUBJECT",
      "(?:what|who) (?:tests|covers) SUBJECT",
      "!SOURCE (?:unit )?(?:tests|specs)",
    ],
  },
  {
    route: "dependencies",
    cues: "dep librar package",
    patterns: [
      "(?:REPO(?:'s)? )?(?:(?:external|third-party) )?(?:dependencies|deps)(?: of REPO)?",
      "(?:what|which) (?:dependencies|libraries|packages) does REPO (?:have|use|need|require)",
      "what does REPO depend on",
    ],
  },
  {
    route: "importers",
    cues: "import require includ #include depend",
    patterns: [
      "WHO (?:imports?|importing|requires?|includes?|depends? on) SUBJECT",
      "(?:importers|dependents|reverse dependencies) (?:of |for )?SUBJECT",
      "WHERE SUBJECT (?:get )?(?:imported|required|included)(?: from)?",
      "(?:import|require|#include|imports from):? SOURCE(?: as \\w+)?",
      "from (?<place>[^ ]+) import (?<subject>[^ ]+)",
      "import .+ from (?<subject>[^ ]+)",
      "require\\((?<subject>[^ ]+)\\)",
    ],
  },
  {
    route: "imports",
    cues: "import require include dep",
    patterns: [
      "(?:imports?(?: statements)?|dependenc(?:y|ies)|deps|includes|requires)(?::| of| in| for| used (?:in|by))? SOURCE",
      "WHAT (?:does|do) SOURCE (?:import|require|include|depend on)",
      "WHAT (?:is|are) imported (?:by|in) SOURCE",
      "!SOURCE(?:'s)? (?:imports|dependencies)",
    ],
  },
  {
    route: "trace",
    cues: "reach get lead call end trace path chain flow stack -> →",
    patterns: [
      "how (?:does|do|can) SOURCE (?:reach|get to|lead to|call|end up (?:in|at|calling)) TARGET",
      "(?:trace|(?:trace )?(?:the )?(?:call )?(?:path|chain|flow|stack)|calls|how do (?:we|i) get) (?:from |between )?SOURCE (?:to|and|->) TARGET",
      "(?:does|can) SOURCE (?:ever )?(?:call|reach) TARGET",
      "(?:trace )?SOURCE (?:->|→) TARGET",
      "trace SOURCE TARGET",
    ],
  },
  {
    route: "callees",
    cues: "call invoke",
    patterns: [
      "WHAT (?:does|do) SUBJECT (?:call|invoke)",
      "(?:callees (?:of |for )?|calls (?:made )?(?:by|from|in|inside) )SUBJECT",
      "(?:WHAT (?:is|are|gets?) |functions |methods )called (?:by|from|in) SUBJECT",
    ],
  },
  {
    route: "subtypes",
    cues: "sub implement overrid child deriv exten inherit intercept перехват",
    patterns: [
      "(?:sub-?class(?:es)?|subtypes|implementations|implement[eo]rs|overrides|(?:child|derived) classes|classes derived) (?:of|for|from) SUBJECT",
      "(?:WHO|(?:(?:which|what) )?(?:types|structs|extensions)(?: that| which)?) (?:extends?|extending|implements?|implementing|subclass(?:es)?|(?:inherits?|inheriting|derives?) from|inherits?|overrides?|intercepts?) SUBJECT",
      "WHERE SUBJECT (?:overridden|subclassed|intercepted)",
      "(?:кто|что|какие расширения) перехватыва[ею]т SOURCE",
    ],
  },
  {
    route: "callers",
    cues: "call invo instantiate construct вызыва",
    patterns: [
      "WHO (?:calls?|(?:is )?calling|invokes?|instantiates?|constructs?) SUBJECT",
      "(?:callers?|call ?sites?|calls|invocations)(?::| of| to| for)? SUBJECT",
      "WHERE SUBJECT (?:is |being |gets? )?(?:called|invoked|instantiated|constructed)(?: from)?",
      "SOURCE(?:'s)? (?:callers|call ?sites)",
      "(?:кто вызывает|(?:где|откуда) вызывается) SOURCE",
    ],
  },
  {
    route: "setting",
    cues: "default set read config env",
    patterns: [
      "(?:(?:what is|what's|WHERE) (?:the )?)?defaults?(?: value)? (?:of|for) SUBJECT(?:,? and .*)?",
      "!(?:what is |what's )?SOURCE(?:'s)? default(?: value)?",
      "what does SUBJECT default to",
      "WHERE SUBJECT (?:is |gets? )?(?:set|read|configured)(?:,? (?:and|or) .*)?",
      "WHO (?:reads?|sets?) SUBJECT",
      "!(?:setting|config(?:uration)?(?: option| key)?|env(?:ironment)? var(?:iable)?):? SOURCE",
    ],
  },
  {
    route: "uses",
    cues: "use usage ref call raise throw catch caught break affect impact blast используется",
    patterns: [
      "WHO (?:uses?|references?) SUBJECT",
      "(?:usages?|uses|references|refs|users) (?:of|to|for) SUBJECT",
      "(?:WHERE|how is) SUBJECT (?:is |being |gets? )?(?:used|referenced)",
      "!SOURCE (?:usages?|references)",
      "!is SUBJECT (?:still |ever )?(?:used|referenced|called)",
      "!WHERE SUBJECT (?:is |gets? )?(?<target>raised|thrown|caught)",
      "!WHO (?<target>raises?|throws?|catch(?:es)?) SUBJECT",
      "what (?:would |will |might )?(?:breaks?|(?:is|be) affected) (?:if|when) (?:i|we|you) (?:change|rename|remove|delete|modify) SUBJECT",
      "(?:what is the )?(?:impact|blast radius) of (?:changing|renaming|removing|deleting|modifying) SUBJECT",
      "где используется SOURCE",
    ],
  },
  {
    route: "outline",
    cues: "outline summar symbols functions classes methods defin members fields types export contain what",
    patterns: [
      "(?:outline|summari[sz]e|summary)(?::| of| for)? SOURCE",
      "(?:(?:what|which) )?(?:public )?(?:symbols|functions|classes|methods|definitions|members|fields|types|exports)(?: and \\w+)? (?:are )?(?:defined )?(?:in|of|on) SOURCE",
      "(?:what is|what's) (?:defined )?in SOURCE",
      "what does SOURCE (?:define|export|contain)",
      "SOURCE and (?:all )?its (?:methods|members|fields)",
      "(?:what|which) (?:methods|functions) does SOURCE have",
    ],
  },
  {
    route: "definition",
    cues: "defin declar implement source body signature code func fn def method class struct interface " +
      "trait enum macro symbol procedure type take accept return extend inherit определ объявл",
    patterns: [
      "WHERE SUBJECT (?:is )?(?:defined|declared|implemented)",
      "(?:WHERE (?:the )?|go to |jump to )?(?:definition|declaration|implementation|source|body|signature|code) (?:of|for) SUBJECT",
      "(?:(?:(?:which|what) file|file that) defines|define|definition:?) SUBJECT",
      "!SOURCE (?:definition|implementation)",
      "!what (?:(?:arguments|parameters) )?does SUBJECT (?:take|accept|return|extend|inherit from)",
      "где (?:определен|определён|объявлен)[ао]? (?:функция |процедура )?SOURCE",
      "(?=CODE_KIND:? )SUBJECT",
      "!(?=type |[^ ]+ CODE_KIND$)SUBJECT",
    ],
  },
  {
    route: "understand",
    cues: "understand explain describe about work what its it",
    patterns: [
      "(?:understand|explain|describe|about):? (?:how |what )?SUBJECT(?: works| does)?",
      "!how (?:does|do) SUBJECT work",
      "!how SUBJECT works",
      "what does SUBJECT do",
      "!(?:WHERE |definition of )?SUBJECT(?: is)?(?: defined| implemented)?,? and (?:all )?(?:(?:of )?its (?:callers|usages|uses|references|tests)|(?:who|what) (?:calls|uses|tests) it|(?:where|how) (?:it is|is it|it's) (?:used|called|tested))",
      "!(?:what is|what's) SUBJECT(?: for)?",
    ],
  },
  {
    route: "symbol",
    cues: "",
    patterns: [
      "(?<subject>[^ ]+)",
      "WHERE (?=(?:the )?CODE_KIND )SUBJECT",
      "!(?:WHERE )?SUBJECT",
    ],
  },
];

const PART = new RegExp(`^!|${Object.keys(PARTS).join("|")}`, "g");

/** The source of the regular expression that a pattern stands for. */
export function expanded(pattern: string): string {
  return `^(?:${pattern.replace(PART, (part) => PARTS[part] ?? "")})$`;
}
