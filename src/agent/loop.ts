/**
 * One run of the agent. Every request has the same tools, and its messages start with those of the request before, so
 * that a server's prompt cache keeps working. Earlier messages are changed only when the model's context overflows.
 */
import type { Index } from "../index/index.ts";
import { InputError } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";
import { counted } from "../workspace/text.ts";
import { type Call, parseReply } from "./calls.ts";
import { checkAnswer, type CheckedAnswer } from "./citations.ts";
import { Conversation } from "./conversation.ts";
import { VisibleFiles } from "./files.ts";
import { escapeLabel, keyRedactor, type Redact } from "./escape.ts";
import type { Usage } from "./messages.ts";
import { Model, OverflowError } from "./model.ts";
import { fitOutputs } from "./output.ts";
import {
  ANSWER_NOW_PROMPT,
  correctionPrompt,
  MISSING_ANSWER_PROMPT,
  queryPrompt,
  repeatNotice,
  systemPrompt,
  turnsLeftNotice,
} from "./prompts.ts";
import type { Reply } from "./reply.ts";
import type { AgentSettings } from "./settings.ts";
import { schemaOf, type Tool } from "./tool.ts";
import { EXPLORE } from "./tools/explore.ts";
import { GLOB } from "./tools/glob.ts";
import { GREP } from "./tools/grep.ts";
import { READ } from "./tools/read.ts";
import { runTurn } from "./turn.ts";
import { splitAnswer } from "./written_answer.ts";

interface RunOptions {
  /** The turns in which the model may call tools. */
  maxTurns: number;
  /** Whether the first request carries the explorer's citations, and the model gets the explorer as a tool. */
  headStart: boolean;
  trajectory?: string;
  onLog?: (line: string) => void;
}

export interface Outcome extends CheckedAnswer {
  /** How many replies the model gave. */
  turns: number;
  usage: Usage;
  notes: string[];
}

const MAX_CORRECTIONS = 2;
/** The search ends after this many turns in which every call repeats an earlier one. */
const MAX_REPEATED_TURNS = 2;
const MAX_SHRINKS = 3;
/** No model's context is smaller than this, so below it a prompt that stops growing is not a sign of a full context. */
const MIN_CONTEXT_TOKENS = 1024;
const MAX_LOG_CHARS = 400;

export class AgentRun {
  readonly #index: Index;
  readonly #settings: AgentSettings;
  readonly #options: RunOptions;
  readonly #task: Task & { signal: AbortSignal };
  readonly #redact: Redact;
  readonly #model: Model;
  readonly #tools: Tool[];
  readonly #conversation: Conversation;
  readonly #callIds = new Set<string>();
  /** The last result of each distinct call. */
  readonly #lastResults = new Map<string, string>();
  readonly #usage: Usage = { promptTokens: 0, completionTokens: 0, totalTokens: 0 };
  readonly #notes = new Set<string>();
  #turns = 0;
  #repeatedTurns = 0;
  #shrinks = 0;
  #lastPromptTokens = 0;
  /** True once the model has been told that no further tool call will be run. */
  #isSearchOver = false;
  #answer?: CheckedAnswer;

  constructor(index: Index, settings: AgentSettings, options: RunOptions, task: Task & { signal: AbortSignal }) {
    this.#index = index;
    this.#settings = settings;
    this.#options = options;
    this.#task = task;
    this.#redact = keyRedactor(settings.apiKey);
    this.#model = new Model(settings, (line) => this.#log(line));
    this.#tools = [READ, GLOB, GREP, ...options.headStart ? [EXPLORE] : []];
    this.#conversation = new Conversation(options.trajectory, this.#redact);
  }

  async answer(query: string): Promise<Outcome> {
    await this.#addFirstMessages(query);
    try {
      await this.#converse();
    } catch (error) {
      // If the request for a correction fails, the citations that have already passed are still returned.
      const hasCitations = this.#answer !== undefined && this.#answer.citations.length > 0;
      if (!(error instanceof InputError) || !hasCitations || this.#task.signal.aborted) throw error;
      this.#notes.add(`no correction came: ${error.message}`);
    }
    if (!this.#answer) throw new InputError(`the model gave no final answer in ${counted(this.#turns, "turn")}`);
    const inquiry = { text: query, isEmpty: this.#answer.citations.length === 0 };
    const skipped = await this.#withFiles(({ snapshot }) => snapshot.coverageNotes(inquiry));
    return { ...this.#answer, turns: this.#turns, usage: this.#usage, notes: [...skipped, ...this.#notes] };
  }

  /** How many more replies of the model may call tools. */
  get #turnsLeft(): number {
    const hasEnded = this.#isSearchOver || this.#repeatedTurns >= MAX_REPEATED_TURNS;
    return hasEnded ? 0 : Math.max(0, this.#options.maxTurns - this.#turns);
  }

  async #addFirstMessages(query: string): Promise<void> {
    const { headStart, maxTurns } = this.#options;
    const { system, headStartOutput } = await this.#withFiles(async (files) => {
      const outputs = headStart ? [await EXPLORE.run(files, { query }, this.#task.signal)] : [];
      const [headStartOutput] = fitOutputs(outputs, this.#settings.turnChars);
      return { system: systemPrompt(files, headStart, maxTurns), headStartOutput };
    });
    this.#conversation.add({ role: "system", content: system });
    this.#conversation.add(
      { role: "user", content: queryPrompt(query, headStartOutput?.text) },
      headStartOutput?.quotes,
    );
  }

  /** Runs tool calls until the model answers, and then asks it to correct the citations that fail their check. */
  async #converse(): Promise<void> {
    for (let corrections = 0;;) {
      const { reply, isTruncated } = await this.#ask();
      const { message, calls, visibleText } = parseReply(reply, this.#callIds);
      this.#conversation.add(message);
      if (calls.length > 0 && !this.#isSearchOver) {
        await this.#runCalls(calls, isTruncated);
        if (isTruncated) this.#recoverFromOverflow();
        else if (this.#turnsLeft === 0) this.#endSearch();
        continue;
      }

      const written = splitAnswer(visibleText, reply.finishReason === "length");
      const context = { seen: this.#conversation.seen, redact: this.#redact };
      const answer = written && await this.#withFiles((files) => checkAnswer(written, { ...context, files }));
      this.#answer = answer ?? this.#answer;
      if (answer?.dropped.length === 0 || calls.length > 0 || corrections++ === MAX_CORRECTIONS) return;
      this.#isSearchOver ||= this.#turnsLeft === 0;
      const content = answer ? correctionPrompt(answer.dropped, this.#turnsLeft) : MISSING_ANSWER_PROMPT;
      this.#log(content);
      this.#conversation.add({ role: "user", content });
    }
  }

  async #ask(): Promise<{ reply: Reply; isTruncated: boolean }> {
    const { messages } = this.#conversation;
    this.#log(`turn ${this.#turns + 1}: asking ${this.#settings.model}`);
    let reply: Reply;
    try {
      reply = await this.#model.ask(messages, this.#tools.map(schemaOf), this.#task.signal);
    } catch (error) {
      const canShrink = this.#lastResults.size > 0 && this.#shrinks < MAX_SHRINKS;
      if (!(error instanceof OverflowError) || !canShrink) throw error;
      this.#recoverFromOverflow();
      return this.#ask();
    }
    this.#turns++;
    for (const name of Object.keys(this.#usage) as (keyof Usage)[]) this.#usage[name] += reply.usage[name];
    // Ollama silently drops the part of a prompt that does not fit. The only sign is that the count of prompt tokens
    // stops growing.
    const { promptTokens } = reply.usage;
    const isTruncated = messages.at(-1)!.role === "tool" && this.#lastPromptTokens >= MIN_CONTEXT_TOKENS &&
      promptTokens > 0 && promptTokens <= this.#lastPromptTokens;
    if (isTruncated) this.#notes.add(`the server seems to cut prompts near ${promptTokens} tokens; raise its context`);
    this.#lastPromptTokens = promptTokens;
    return { reply, isTruncated };
  }

  async #runCalls(calls: Call[], isLastTurn: boolean): Promise<void> {
    // Arguments are sorted, so that the same call always has the same key.
    const keys = calls.map(({ name, args }) => `${name} ${JSON.stringify(args, args && Object.keys(args).sort())}`);
    for (const key of keys) this.#log(key);
    const context = { ...this.#settings, tools: this.#tools, signal: this.#task.signal };
    const results = await this.#withFiles((files) => runTurn(calls, { ...context, files }));
    // A repeated call is still run, since the files may have changed. It is a repeat only if its result is the same.
    const isRepeat = results.map(({ text }, at) => this.#lastResults.get(keys[at]!) === text);
    if (isRepeat.every(Boolean) && ++this.#repeatedTurns === MAX_REPEATED_TURNS) {
      this.#notes.add("the search ended early: the model repeated itself");
    }
    for (const [at, { text, quotes, isEmpty }] of results.entries()) {
      this.#lastResults.set(keys[at]!, text);
      let content = isRepeat[at] ? repeatNotice(isEmpty ? text : undefined) : text;
      // The count ends the turn's last result. A user message of its own would make some chat templates drop the
      // model's earlier reasoning, which changes the prefix of the prompt.
      const tellsTurnsLeft = at === results.length - 1 && !isLastTurn && this.#turnsLeft > 0;
      if (tellsTurnsLeft) content += `\n\n${turnsLeftNotice(this.#turnsLeft)}`;
      this.#conversation.add({ role: "tool", tool_call_id: calls[at]!.id, content }, quotes);
    }
  }

  #recoverFromOverflow(): void {
    this.#log("the context is full; shrinking old results");
    this.#notes.add("the search ended early: the model's context was full");
    this.#shrinks++;
    this.#conversation.shrink();
    this.#endSearch();
  }

  #endSearch(): void {
    if (!this.#isSearchOver) this.#conversation.add({ role: "user", content: ANSWER_NOW_PROMPT });
    this.#isSearchOver = true;
  }

  /** Checks the files for changes once, and runs `work` on that snapshot. */
  #withFiles<Result>(work: (files: VisibleFiles) => Result | Promise<Result>): Promise<Result> {
    const index = this.#index;
    return index.use((snapshot) => work(new VisibleFiles(index, snapshot, this.#conversation.trajectory)), this.#task);
  }

  #log(line: string): void {
    this.#options.onLog?.(escapeLabel(this.#redact(line), MAX_LOG_CHARS));
  }
}
