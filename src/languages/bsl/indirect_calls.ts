/** Calls that BSL makes through strings: callbacks, background jobs, and modules that are fetched by their names. */
import type { Call } from "../../syntax/facts.ts";
import { spellingOf } from "./kinds.ts";
import type { Token } from "./tokens.ts";

const NAME = /^[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*){0,3}$/u;
const MAX_NAME_CHARS = 300;
/** Takes the name of a procedure, and then its module. */
const CALLBACK = /^(?:описаниеоповещения|notifydescription|callbackdescription)$/i;
/** Each of these takes the name of a procedure of the caller's own module. */
const ATTACHES = /^(?:подключитьобработчик(?:ожидания|оповещения)|attach(?:idle|notification)handler)$/i;
const SETS_ACTION = /^(?:установитьдействие|setaction)$/i;
const ACTION = /^(?:действие|action)$/i;
const FETCHES_MODULE = /^(?:общиймодуль|commonmodule)$/i;
/** `"Модуль.Метод"` looks like a path to data, so it counts only after one of these words in its statement. */
const SPEAKS_OF_CODE =
  /процедур|функци[юи]$|метод|вфоне|фоновыезадания|обработчик|procedure|function|method|background/i;
const CONTEXT_TOKENS = 14;

/** Reads the strings of one module. `text` is its source, since the tokens have the contents of strings blanked. */
export class IndirectCalls {
  readonly #text: string;
  readonly #tokens: Token[];
  /** The modules that each variable of the current procedure may hold, and whether it has been called since. */
  readonly #variables = new Map<string, { modules: string[]; isUsed: boolean }>();

  constructor(text: string, tokens: Token[]) {
    this.#text = text;
    this.#tokens = tokens;
  }

  startProcedure(): void {
    this.#variables.clear();
  }

  /** The name that a string holds, if the token opens a string that holds nothing else. */
  #nameAt(index: number): string | undefined {
    const [opening, closing] = [this.#tokens[index], this.#tokens[index + 1]];
    if (opening?.text !== '"' || closing?.text !== '"' || closing.offset - opening.offset > MAX_NAME_CHARS) return;
    const content = this.#text.slice(opening.offset + 1, closing.offset);
    return NAME.test(content) ? content : undefined;
  }

  /** The module that the call ending at this token fetches: `ОбщийМодуль("М")`. */
  #moduleFetchedAt(last: number): string | undefined {
    const tokens = this.#tokens;
    const isFetch = tokens[last]?.text === ")" && FETCHES_MODULE.test(tokens[last - 4]?.text ?? "");
    return isFetch ? this.#nameAt(last - 2) : undefined;
  }

  /** Takes note of an assignment, given the index of its `=`. */
  readAssignment(index: number): void {
    const tokens = this.#tokens;
    const target = tokens[index - 1];
    // In a condition, `=` compares.
    if (target?.role !== "name" || tokens[index - 2]?.role === "keyword" || tokens[index - 2]?.text === ".") return;
    const module = this.#moduleFetchedAt(index + 5) ?? this.#moduleFetchedAt(index + 7);
    if (module === undefined && this.#variables.size === 0) return;
    const name = target.text.toLowerCase();
    const known = this.#variables.get(name);
    // Two assignments with no call between them are the branches of a condition.
    const kept = known && !known.isUsed ? known.modules : [];
    const modules = module === undefined ? kept : [...new Set([...kept, module])].slice(-CONTEXT_TOKENS);
    if (modules.length > 0) this.#variables.set(name, { modules, isUsed: false });
    else this.#variables.delete(name);
  }

  /** What a receiver stands for: the modules that it was set to, or itself. `index` is that of the called name. */
  receiversOf(receiver: string, index: number): string[] {
    if (receiver === "?") return [this.#moduleFetchedAt(index - 2) ?? receiver];
    const variable = this.#variables.size > 0 ? this.#variables.get(receiver.toLowerCase()) : undefined;
    if (variable) variable.isUsed = true;
    return variable?.modules ?? [receiver];
  }

  /** The receiver of the procedure that a string names. Undefined if the string does not name one. */
  #receiverOfString(index: number, owners: string[]): string | undefined {
    const tokens = this.#tokens;
    const textAt = (offset: number) => tokens[index + offset]?.text ?? "";
    if (textAt(2) === "+" || textAt(-1) === "+") return undefined;
    if (owners.length === 0) {
      if (textAt(-1) === "=") return ACTION.test(textAt(-2)) && textAt(-3) === "." ? "" : undefined;
      if (textAt(-1) === ",") return SETS_ACTION.test(textAt(-5)) ? "" : undefined;
      if (ATTACHES.test(textAt(-2))) return "";
      if (!CALLBACK.test(textAt(-2))) return undefined;
      const isOneName = textAt(2) === "," && /^[,)]$/.test(textAt(4));
      return !isOneName ? "?" : /^(?:этаформа|thisform)$/i.test(textAt(3)) ? "" : textAt(3);
    }
    const statement = tokens.slice(Math.max(0, index - CONTEXT_TOKENS), index);
    const start = statement.findLastIndex(({ text }) => text === ";") + 1;
    const key = textAt(-1) === "," ? this.#nameAt(index - 3) ?? "" : "";
    const words = [key, ...statement.slice(start).filter(({ role }) => role === "name").map(({ text }) => text)];
    if (!words.some((word) => SPEAKS_OF_CODE.test(word))) return undefined;
    const spelling = spellingOf(owners[0]!);
    if (!spelling) return owners.length === 1 ? owners[0] : undefined;
    if (spelling.kind.english === "CommonModule") return owners[1];
    return spelling.isCollection && owners.length === 2 ? owners.join(".") : undefined;
  }

  /** The calls that the string at this token stands for. */
  callsInString(index: number, caller: number): Call[] {
    const owners = this.#nameAt(index)?.split(".") ?? [];
    const name = owners.pop();
    const receiver = name === undefined ? undefined : this.#receiverOfString(index, owners);
    if (name === undefined || receiver === undefined) return [];
    const { line, offset: end } = this.#tokens[index + 1]!;
    return (receiver === "?" ? [receiver] : this.receiversOf(receiver, index))
      .map((one) => ({ name, receiver: one, line, caller, argumentsStart: end, argumentsEnd: end }));
  }
}
