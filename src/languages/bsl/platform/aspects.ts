/** The words that tell what a question wants to know of an object, in Russian and English. */

/** Each word is a pattern for a whole word in lower case, in which `*` stands for any ending. */
function anyOf(words: string): RegExp {
  return new RegExp(`^(?:${words.trim().split(/\s+/).join("|").replaceAll("*", "\\p{L}*")})$`, "u");
}

/** Of several aspects in one question, the earliest here is the one that it asks about. */
export const ASPECTS = {
  extensions: anyOf("расширени* extensions? перехват* переопредел* intercept* overrid* доработ* заимствов*"),
  subscriptions: anyOf("подписк* подписок подписан* subscri*"),
  rights: anyOf("прав[аое]? правами доступ* рол[ьие]* разреш* может могут rights? roles? access permissions?"),
  subsystems: anyOf("подсистем* subsystems?"),
  basis: anyOf("основани* based basis"),
  events: anyOf("обработчик* событи* handlers? events?"),
  movements: anyOf(`движени* двига* регистратор* пиш[еу]т* записыва* запис[ьи] провод* провед* posts? posting movements?
    writes? recorders?`),
  queries: anyOf("запрос* чита* чтени* quer(?:y|ies) reads?"),
  callers: anyOf(
    "вызыва* вызов* запуска* выполня* срабатыва* процедур* функци[яийю] метод* calls? callers? runs? procedures? methods? functions?",
  ),
  uses: anyOf("использ* ссыла* ссылк* упомина* обраща* обращени* завис* uses? used usages? refer* depends?"),
  members: anyOf(
    `реквизит* пол[яе] полей колонк* колонок измерени* ресурс* табличн* тч значени* форм[аыуе]? макет* предопределен* predefined
    команд* операци* шаблон* attributes? fields? columns? dimensions? resources? tabular values? forms? templates?
    commands? operations?`,
  ),
};
export type Aspect = keyof typeof ASPECTS;

export const FORM_WORD = anyOf("форм[аыуе]? forms?");
const PREDEFINED_WORD = anyOf("предопределен* predefined");

/** The words for sorts of member, and the nouns of the definitions that each asks for, in order. */
export const MEMBER_WORDS: [RegExp, nouns: string[]][] = [
  [anyOf("табличн* тч колонк* колонок tabular"), ["tabular section", "column"]],
  [anyOf("измерени* dimensions?"), ["dimension"]],
  [anyOf("ресурс* resources?"), ["resource"]],
  [anyOf("реквизит* пол[яе] полей attributes? fields?"), ["dimension", "resource", "attribute", "tabular section"]],
  [anyOf("значени* values?"), ["value", "predefined item"]],
  [PREDEFINED_WORD, ["predefined item"]],
  [FORM_WORD, ["form"]],
  [anyOf("макет* templates?"), ["template"]],
  [anyOf("команд* commands?"), ["command"]],
];

export const CALL_WORD = anyOf("вызыва* вызов* calls? callers?");
export const TYPE_WORD = anyOf("тип* types?");
export const INTERCEPT_WORD = anyOf("перехват* переопредел* intercept* overrid*");

/** Words that add nothing to such a question. */
export const FILLERS = anyOf(`
  а бы в во все всех где да для до есть же за и из или им их к как как[аиоу]\\p{L}{1,2} каков* кем ко кого ком[у]? котор*
  кто ли мне можно на над нем нему него нее ней о об он[аио]? от по под при с со сколько у чего чем что это* эта его ее
  покаж* показать найд* найти перечисл[иь]т?[еь]? список списк* выведи дай расскажи опиши такое пожалуйста
  дела* имеет* имеют* содерж* вход* относ* включ* состо* состав* структур* устроен* хран* наход* определен* описан*
  част[ьие]* объект* элемент* метаданн* конфигураци* тип* модул* код[еа]? формиру* вводит* вводят* ввести созда*
  добавл* меня* изменя* измен[еи]н* затрагива* да[ею]т* происходит привязан* назначен* подключен* установлен* свои
  остат* оборот* срез* последних данные данных действ* экспортн* кнопк* нажат* расшир[яе]* программн* интерфейс*
  собственн* существу* сейчас именно тут здесь
  a all an and are by can contains? define[sd] do does for from ha(?:s|ve) holds? in into is it its list me of on
  sections? show structure that the there to types? what where which who with adds? changes? objects?`);
