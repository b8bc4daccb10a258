/** Bridges everyday words and the words that code uses for them. The list is general: it knows no project. */
import { stemOfWord } from "../../index/tokens/terms.ts";

/** Spellings of one word, each as good as another. */
const SPELLINGS = `
  database db | authentication auth authn authenticate | authorization auth authz authorize | configuration config cfg conf
  connection conn | request req | response resp res | message msg | error err | exception exc | context ctx | argument arg
  parameter param | attribute attr | property prop | variable var | value val | string str | number num | integer int
  boolean bool | character char | dictionary dict | object obj | function func fn | directory dir folder | index idx
  initialize init initialise | environment env | temporary temp tmp | document doc | library lib | package pkg
  application app | command cmd | option opt | buffer buf | length len | address addr | pointer ptr | reference ref
  source src | destination dest dst | previous prev | current cur curr | maximum max | minimum min | average avg mean
  calculate calc | synchronous sync synchronize | asynchronous async | utility util | information info | specification spec
  statement stmt | expression expr | regex regexp | transaction txn tx | repository repo | administrator admin
  password passwd pwd | certificate cert | credential cred | permission perm | statistics stats | identifier id ident
  allocate alloc | memory mem | execute exec | evaluate eval | generate gen | image img | button btn | column col
  table tbl | position pos | format fmt | header hdr | socket sock | protocol proto | network net | interface iface
  implementation impl | dependency dep deps | extension ext | version ver | sequence seq | iterator iter | element elem
  operator op operation | definition def | declaration decl | language lang | timezone tz | timestamp ts | millisecond ms millis
  deserialize deser unmarshal | serialize ser marshal serialise | websocket ws | javascript js | typescript ts
  internationalization i18n | localization l10n locale | kubernetes k8s | postgresql postgres pg | filesystem fs
  semaphore sem | interrupt irq | device dev | driver drv | register reg | control ctrl ctl | manager mgr | service svc
  scheduler sched | process proc | receive recv rx | transmit tx xmit | packet pkt | acknowledge ack | descriptor desc fd
  multiply mul | divide div | subtract sub | compare cmp | concatenate concat | convert conv | dimension dim | matrix mat
  vector vec | polynomial poly | probability prob proba | distribution dist | coefficient coef coeff | gradient grad
  random rand rng | algorithm algo alg | color colour | behavior behaviour | normalize normalise | cancel cancellation
  log logger | parse parser | route router | handle handler | encode encoder | decode decoder | read reader | write writer
  build builder | load loader | run runner | lex lexer | print printer | plan planner | map mapper | sign signer signature
  expire expiry expiration exp | verify verification | resolve resolution | subscribe subscription | convert conversion
  define definition | describe description | compose composition | redirect redirection | notify notification
  child children | index indices | retry retries | hash hasher | test tester | match matcher | limit limiter | watch watcher
  сохранить записать | прочитать читать чтение | вычислить рассчитать считать посчитать | запустить выполнить
  разбить разложить разделить | наити поиск искать | разница разность | сообщение сообщить | преобразовать конвертировать
  копировать скопировать | склонять просклонять | существует существование наличие`;

/** Words that often, but not always, mean the same. */
const NEIGHBOURS = `
  delete remove erase | create make new | fetch retrieve get | start launch begin | stop halt shutdown terminate
  check validate verify | error exception failure | setting config option | login signin auth | logout signout
  encrypt cipher crypto | serialize encode dump | deserialize decode parse | throttle ratelimit limit | lock mutex
  cache memoize | schedule cron timer | job task | send emit dispatch | event signal | hook callback | plugin extension addon
  url uri | ssl tls https | email mail smtp | compress gzip deflate | cleanup teardown dispose | startup bootstrap boot
  render draw | tokenize lexer scanner | save persist store | search lookup query | sort order | merge combine
  copy clone duplicate | timeout deadline | abort cancel | spawn fork | thread worker | escape sanitize quote
  translate locale i18n | user account | upload multipart | throw raise | cli command
  проверить контроль | создать добавить | удалить очистить | получить прочитать | вывести показать | изменить обновить
  загрузить импорт скачать | выгрузить экспорт | почта письмо email | корректныи верныи правильныи | ошибка исключение`;

export interface Synonym {
  word: string;
  /** How much one use of it counts, where the word itself counts 1. */
  weight: number;
}

const GROUPS = ([[SPELLINGS, 0.8], [NEIGHBOURS, 0.25]] as const).flatMap(([table, weight]) =>
  table.trim().split(/ \| |\n +/).map((group) => ({ text: ` ${group}`, weight }))
);

/** Stemming the whole list would take milliseconds, so only the words that start as the stem does are stemmed. */
export function synonymsOf(stem: string): Synonym[] {
  const start = stem.slice(0, 3);
  const hasStem = (word: string): boolean => word.startsWith(start) && stemOfWord(word) === stem;
  const synonyms = new Map<string, Synonym>();
  for (const { text, weight } of GROUPS.filter(({ text }) => text.includes(` ${start}`))) {
    const words = text.trim().split(" ");
    if (!words.some(hasStem)) continue;
    for (const word of words) if (!hasStem(word) && !synonyms.has(word)) synonyms.set(word, { word, weight });
  }
  return [...synonyms.values()];
}
