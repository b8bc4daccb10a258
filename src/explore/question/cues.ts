/** The words that tell what a question asks for, in English and Russian. `phraseFinder` describes the notation. */
import { setOf, type Shape } from "./words.ts";

export type RouteName =
  | "audit"
  | "callees"
  | "callers"
  | "definition"
  | "dependencies"
  | "endpoints"
  | "files"
  | "impact"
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
  | "text"
  | "trace"
  | "understand"
  | "uses";

export interface Cues {
  route: RouteName;
  /** What the subject may be. A `module` is a name that need not be declared here, and a `pair` is two names. */
  about: (Shape | "module" | "folder" | "pair" | "nothing")[];
  /** These ask for the route whatever else is said. */
  strong?: string;
  /** These ask for it in a question, or beside a name that is spelled as code. */
  clear?: string;
  /** People also name topics with these (`memory usage`), so the subject must be spelled as code. */
  weak?: string;
  /** These often come with the cues, and do not count against the route. */
  neutral?: string;
  /** The route if the subject does what a `clear` cue says: `what does X call`, as against `what calls X`. */
  reverse?: RouteName;
  /** Which uses are wanted. */
  target?: "raise" | "catch" | "read" | "write";
}

const CHANGES = `change modify rename remove delete refactor edit touch update alter move drop replace
  измен* помен* удал* переимен*`;
const DEPENDS = "depend rely завис*";

/** Of two routes that score the same, the earlier wins. */
export const CUES: Cues[] = [
  { route: "lines", about: ["path"], strong: "<range>", neutral: "read" },
  {
    route: "files",
    about: ["glob", "path", "name"],
    strong: `file+named file+called file+match file+are+named file+is+named filename ending+in ending+with glob
      файл*+с+имен* файл*+по+маск*`,
    neutral: "extension",
  },
  { route: "files", about: ["glob"], clear: "file template script файл*" },
  { route: "marks", about: ["mark"], clear: "comment marker note комментари*" },
  {
    route: "endpoints",
    about: ["url", "nothing"],
    strong: "endpoint routes api+route http+route url+patterns эндпоинт* маршруты роуты",
    neutral: "api http rest url expose server app application backend available serve handle handler public",
  },
  {
    route: "endpoints",
    about: ["url"],
    clear: "route happen handle handler serve controller view request обраб* маршрут*",
    neutral: "happen when send sent hit api http post put patch delete head options",
  },
  {
    route: "audit",
    about: ["nothing"],
    strong:
      `security audit eval malicious vulnerab* insecure unsafe dangerous risky weak injection xss rce cwe-* overflow
      raw+html built+from+string concatenated+string disable+tls disable+ssl disable+cert* безопасност* уязвим* аудит*
      небезопасн* опасн* инъекци*`,
    neutral: "проверь* проведи",
  },
  {
    route: "suite",
    about: ["nothing"],
    strong: "test spec unittest тест*",
    neutral:
      `run unit integration e2e end-to-end existing suite case command framework runner use organize organise structure kept
      execute запус* лежат`,
  },
  {
    route: "tests",
    about: ["name", "path"],
    strong:
      `tests tested specs unittest coverage test+for test+case test+file spec+for spec+file a+test which+test what+test
      тест* протестир*`,
    clear: "cover покры*",
    weak: "test spec",
    neutral:
      `run unit integration e2e existing suite case exercise relevant related verify hit when after should ${CHANGES}
      провер* запус*`,
  },
  {
    route: "impact",
    about: ["name", "path"],
    strong: `what+break would+break will+break could+break might+break without+breaking anything+break affect impact
      blast+radius ripple safe+to safely if+i if+we if+you what+need+update what+need+change fallout risk+of consequence слома* повлия* затрон* влияни*`,
    neutral: `${CHANGES} break effect signature return argument parameter behavior behaviour when happen fail add если`,
  },
  {
    route: "dependencies",
    about: ["nothing"],
    strong:
      "dependencies deps third-party project+depend repo+depend we+depend which+libraries what+libraries зависимост* библиотек*+зависит",
    neutral: "external use require main библиотек* внешн*",
  },
  {
    route: "imports",
    about: ["path", "module"],
    strong:
      `dependency+of dependency+in dependency+for deps imports+of imports+in imports+at import+statement includes+of
      что+импортирует зависимости импорты от+чего+зависит`,
    weak: "dependency",
    neutral: "top",
  },
  {
    route: "importers",
    about: ["path", "module"],
    strong: "importer dependents reverse+dependency reverse+dependency+of",
    clear: `import import+from require include pull+in ${DEPENDS} импортир* подключа*`,
    reverse: "imports",
  },
  {
    route: "trace",
    about: ["pair"],
    strong:
      `trace call+chain call+path call+stack call+flow path+from path+between chain+from flow+from get+from calls+from
      -> → цепочк* путь+от`,
    clear: "reach get+to lead+to end+up call invoke доход*+до приводит+к вызыва*",
    neutral: "end+up path chain flow down execution eventually вызов*",
  },
  {
    route: "callees",
    about: ["name"],
    strong: "callee outgoing outgoing+calls+of что+вызывает функции+вызывает методы+вызывает процедуры+вызывает",
    clear: "delegate",
  },
  {
    route: "subtypes",
    about: ["name"],
    strong:
      `subclass sub-class subtype implementations implementations+of implementer implementor child children descendant hierarchy overrides
      overridden derived+class наследник* подкласс* реализации потомк* перехват* переопредел*`,
    clear:
      `extend implements implement! implementing implemented+by inherit inherit+from derive derive+from override intercept satisfy
      conform наследу* реализует реализуют расширя*`,
    weak: "kinds+of types+of variants+of",
    neutral: "concrete different extension расширени*",
    reverse: "definition",
  },
  {
    route: "callers",
    about: ["name"],
    strong: "caller callsite call-site call+site invocation incoming calls+to calls+of вызовы вызовов",
    clear: "call invoke instantiate construct trigger вызыва* вызов",
    weak: "create",
    neutral: "end+up make made new instance",
    reverse: "callees",
  },
  { route: "setting", about: ["name"], clear: "read", target: "read" },
  { route: "setting", about: ["name"], clear: "set assign", weak: "write", target: "write" },
  {
    route: "setting",
    about: ["name"],
    strong: "default+value default+of default+for default+to by+default умолчани*",
    clear: "set read configure assign задает* задан* настраива* читает* устанавлива*",
    weak: "default setting config configuration env environment value load значени* настройк*",
    neutral: "option key flag",
  },
  {
    route: "text",
    about: ["text"],
    clear: "text string label message button shown display render print log показыва* выводит* текст* строк* сообщени*",
    neutral: "error ui page screen",
  },
  { route: "uses", about: ["name"], weak: "raise throw thrown выбрасыва* возбужда*", target: "raise" },
  { route: "uses", about: ["name"], weak: "catch caught rescue ловит*", target: "catch" },
  {
    route: "uses",
    about: ["name", "text"],
    strong: `usages usage+of use+of users+of references+to references+of references+for refs occurrence dead+code unused
      использования ссылки упоминани*`,
    clear:
      `use refer referenced consume mention touch access appear ${DEPENDS} использу* применя* ссыла* упомина* встреча*`,
    weak:
      `usage reference consumer render inject pass need show+up register emit dispatch mount listen subscribe written mutate
      modify`,
    neutral: "example callback argument value",
    reverse: "callees",
  },
  { route: "uses", about: ["name"], clear: "who+reference what+reference that+reference file+reference" },
  { route: "importers", about: ["path"], clear: "use usage reference использу*", reverse: "imports" },
  {
    route: "overview",
    about: ["nothing", "folder"],
    strong: `overview tour architecture layout structure organized organised laid+out main+modules main+components
      обзор структур* архитектур* устроен*`,
    clear: `map summary summarize summarise this+repo this+repository this+project this+codebase the+repo the+codebase
      the+project`,
    neutral: "high-level overall general top-level new",
  },
  {
    route: "outline",
    about: ["path", "name"],
    strong: "outline оглавлени*",
    clear:
      `methods+of members+of fields+of functions+in symbols classes+in methods+in interface+of api+of what+in what+is+in export
      contain структур* метод*+есть функции+есть процедуры+есть методы функции+в процедуры+в`,
    weak: "methods members fields properties attributes functions classes types structure overview public+api",
    neutral: "public define",
  },
  {
    route: "outline",
    about: ["path"],
    clear: "define declare definition classes functions methods types summarize summarise summary",
  },
  {
    route: "definition",
    about: ["name", "text"],
    strong: "definition+of definition+for declaration+of implementation+of source+of body+of signature+of code+of",
    clear: "define declare implemented signature source+code code+for come+from определ* объявл* реализован* исходн*",
    weak: "definition declaration implementation source body parameter argument take accept return",
    neutral: "jump",
  },
  {
    route: "understand",
    about: ["name", "path"],
    clear:
      `understand explain describe about walk+me walk+through purpose rundown responsible summarize summarise summary объясни* расскажи* опиши*
      делает зачем`,
    weak: "work what+is role работает что+такое",
    neutral: "detail behavior behaviour logic",
  },
];

/** The route for a subject that comes with no cue. */
export const BARE_ROUTES: Partial<Record<Shape, RouteName>> = {
  name: "symbol",
  path: "symbol",
  glob: "files",
  url: "endpoints",
  mark: "marks",
  text: "text",
};

/** Beside a word, these say that it is a name in the code. */
export const CODE_KINDS = setOf(`function func fn def method class struct interface trait enum macro symbol procedure
  функция функцию функции процедура процедуру процедуры метод метода класс класса интерфейс интерфейса`);

export const QUESTION_WORDS = setOf(
  `who what which where how whom кто что где как какие какой какая каких откуда куда`,
);

/** A text that starts with one of these asks for something. Any other may describe a bug or a change. */
export const OPENINGS = setOf(`find list show give tell get locate search look grep print open view display enumerate
  identify scan check explain describe understand walk help trace outline define summarize summarise go jump please
  is are does do can could would will has have i if all any every everything everywhere anything anyone places examples
  functions methods classes files modules
  найди найти покажи выведи перечисли объясни расскажи опиши есть все`);

/** Words that say nothing about the subject or the route, besides the stop words of the ranked search. */
export const FILLERS = setOf(
  `hood get list show everywhere есть все left outstanding need needs see know exist exists located live lives exactly currently full whole entire
  complete direct directly indirectly internally remaining actual specific exact quick brief briefly report return
  include including numbers line lines paths place places location locations site sites spot spots code codebase repo
  repository project source file files module modules package packages library libraries header folder directory
  functions methods classes type types constant variable var component components hook helper helpers named called
  в во на из у с к о об от до по и ли же мне нам этот этого этом эта всех его ее их она он она они который которые
  место места местах код кода коде файл файла файле файлы файлов модуль модуля модуле проект проекта проекте
  репозиторий репозитория репозитории находится находятся константа переменная`,
);

/** With these, the other words of a question describe behaviour, and are not a mere aside. */
export const DESCRIBING = setOf(`how why when instead not never no should shouldn't doesn't isn't don't
  can't cannot как почему когда при не`);

export const PRONOUNS = setOf("it its this that these those them they their его ее их она он они");
