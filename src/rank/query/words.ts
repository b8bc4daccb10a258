/** Words that say nothing, or little, about which code is meant. */

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Never searched for, unless a question has no other words. They are folded, as the tokeniser folds them. */
export const STOP_WORDS: ReadonlySet<string> = setOf(`
  a about above across actually after again against all almost along already also although always am among an and another
  any anyone anything anyway anywhere are aren around as at away be because been before being below between both but by
  can cannot cant could couldn d did didn do does doesn doesnt doing don done dont during e each eg either else enough etc
  even ever every everything few for from further g gets getting go goes going got had has hasn have haven having he
  her here him his how however i ie if im in indeed inside instead into is isn it its itself ive just let like ll m many
  may maybe me might more most much must my myself neither never no nor not now of off often on once one ones only onto or
  other others otherwise our ours out over own per perhaps please pretty probably quite rather re really s said same say
  says seem seemed seems several shall she should shouldn since so some somehow someone something sometimes somewhere
  still such sure t than thank thanks that the their them themselves then there therefore these they thing things this
  those though through thus to together too toward towards under unless until up upon us ve very via vs want wanted wants
  was wasn way ways we well were weren what whatever when whenever where whereas whether which while who whom whose why
  will with within without won would wouldn yes yet you your
  а без бы был была были было быть в во вот все всех где да для до его ее если есть же за зачем здесь и из или их к как
  какая какие каким каких какое какои каком какую ко когда которая которые которыи кто куда ли мне можно на над надо наиди
  наити не нужно о об одна один одного однои другую другои другого он она они от откуда по под пожалуиста покажи почему при про
  происходит с со так там то у узнать чего чем через что чтобы эта это этот я`);

/** What people write about any fault or wish. In a report they are not searched for. */
export const REPORT_WORDS: ReadonlySet<string> = setOf(`
  able according actual additional alternatives appreciate apparently appears behavior behaviour believe better bug bugs
  cause caused causes com consider considered correct correctly currently describe described description desired details docs
  documentation example examples expect expected expecting fail failed failing fails feature fine fix fixed following
  found github good great guess happen happened happening happens happy hello hey hi hope http https idea incorrect
  incorrectly issue issues know latest likely look looking looks make makes making minimal need needed needs nice note
  noticed ok org possible pr problem problems properly proposal propose proposed provide recent related repro reproduce
  reproducible reproduction result resulting results see seeing seen similar simple simply snippet solution steps
  suggest suggested suggestion think thought traceback tried try trying understand unexpected unfortunately use used
  useful user users uses using work workaround worked working works wrong www
  add adding allow cc confusing doc enh enhancement fea feat give given gives giving implement improve maint modified
  regarding regression rfc support wip`);

/** They say what kind of answer is wanted. At either end of a question they are not searched for. */
export const INTENT_WORDS: ReadonlySet<string> = setOf(`
  class classes code codebase def defined definition done explain find function functions give happen happens
  implementation implementations implemented internally internals live lives locate located logic look method methods pattern
  patterns repo repository search show tell understand usage usages use used work works`);

/** They fit almost any code, so they count for little, and finding them is no sign that a question has an answer. */
export const VAGUE_WORDS: ReadonlySet<string> = setOf(`
  applied based code flow get handled handles handling helper helpers implement implementation implemented implements
  internals logic main made make makes managed management manages mechanism provides support supports system use
  used uses using utilities work works
  определить определяется вычисляется считается считаются получить получается сделать делается реализован реализована реализовано логика механизм работает`);
