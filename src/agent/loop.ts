/**
 * One run of the agent. Every request carries the same tools and extends the one before it, so that a server's prompt
 * cache keeps working. Only a full context makes it change what was already sent.
 */
import type { Index } from "../index/index.ts";
import { InputError } from "../workspace/errors.ts";
import type { Task } from "../workspace/task.ts";
import { counted } from "../workspace/text.ts";
import { type Call, stepOf } from "./calls.ts";
import { checkAnswer, type CheckedAnswer } from "./citations.ts";
import { Conversation } from "./conversation.ts";
import { Files } from "./files.ts";
import { type Hide, inertLabel, keyHider } from "./inert.ts";
import type { Usage } from "./messages.ts";
import { Model, OverflowError } from "./model.ts";
import { fitOutputs } from "./output.ts";
import {
  ANSWER_NOW,
  correctionPrompt,
  NO_BLOCK,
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
  /** The replies that the model gave. */
  turns: number;
  usage: Usage;
  notes: string[];
}

const MAX_CORRECTIONS = 2;
/** After this many turns that hold nothing but repeats, the search ends. */
const MAX_IDLE_TURNS = 2;
const MAX_SHRINKS = 3;
/** No context is smaller than this, so a smaller count that stands still is no sign of a full one. */
const MIN_CONTEXT_TOKENS = 1024;
const MAX_LOG_CHARS = 400;

export class Run {
  readonly #index: Index;
  readonly #settings: AgentSettings;
  readonly #options: RunOptions;
  readonly #task: Task & { signal: AbortSignal };
  readonly #hide: Hide;
  readonly #model: Model;
  readonly #tools: Tool[];
  readonly #conversation: Conversation;
  readonly #callIds = new Set<string>();
  /** The last result of each distinct call. */
  readonly #results = new Map<string, string>();
  readonly #usage: Usage = { promptTokens: 0, completionTokens: 0, totalTokens: 0 };
  readonly #notes = new Set<string>();
  #turns = 0;
  #idleTurns = 0;
  #shrinks = 0;
  #lastPromptTokens = 0;
  /** The model was told that no further call will be run. */
  #isClosed = false;
  #answer?: CheckedAnswer;

  constructor(index: Index, settings: AgentSettings, options: RunOptions, task: Task & { signal: AbortSignal }) {
    this.#index = index;
    this.#settings = settings;
    this.#options = options;
    this.#task = task;
    this.#hide = keyHider(settings.apiKey);
    this.#model = new Model(settings, (line) => this.#log(line));
    this.#tools = [READ, GLOB, GREP, ...options.headStart ? [EXPLORE] : []];
    this.#conversation = new Conversation(options.trajectory, this.#hide);
  }

  async answer(query: string): Promise<Outcome> {
    await this.#open(query);
    try {
      await this.#converse();
    } catch (error) {
      // A failed correction does not spoil the citations that passed.
      const hasCitations = this.#answer !== undefined && this.#answer.citations.length > 0;
      if (!(error instanceof InputError) || !hasCitations || this.#task.signal.aborted) throw error;
      this.#notes.add(`no correction came: ${error.message}`);
    }
    if (!this.#answer) throw new InputError(`the model gave no final answer in ${counted(this.#turns, "turn")}`);
    return { ...this.#answer, turns: this.#turns, usage: this.#usage, notes: [...this.#notes] };
  }

  /** How many more replies of the model may call tools. */
  get #turnsLeft(): number {
    const hasEnded = this.#isClosed || this.#idleTurns >= MAX_IDLE_TURNS;
    return hasEnded ? 0 : Math.max(0, this.#options.maxTurns - this.#turns);
  }

  async #open(query: string): Promise<void> {
    const { headStart, maxTurns } = this.#options;
    const { system, guesses } = await this.#withFiles(async (files) => {
      const outputs = headStart ? [await EXPLORE.run(files, { query }, this.#task.signal)] : [];
      const [guesses] = fitOutputs(outputs, this.#settings.turnChars);
      for (const note of files.snapshot.coverageNotes({ text: query, isEmpty: false })) this.#notes.add(note);
      return { system: systemPrompt(files, headStart, maxTurns), guesses };
    });
    this.#conversation.add({ role: "system", content: system });
    this.#conversation.add({ role: "user", content: queryPrompt(query, guesses?.text) }, guesses?.quotes);
  }

  async #converse(): Promise<void> {
    for (let corrections = 0;;) {
      const { reply, isTruncated } = await this.#ask();
      const { message, calls, speech } = stepOf(reply, this.#callIds);
      this.#conversation.add(message);
      if (calls.length > 0 && !this.#isClosed) {
        await this.#runCalls(calls, isTruncated);
        if (isTruncated) this.#makeRoom();
        else if (this.#turnsLeft === 0) this.#close();
        continue;
      }

      const written = splitAnswer(speech, reply.finishReason === "length");
      const context = { seen: this.#conversation.seen, hide: this.#hide };
      const answer = written && await this.#withFiles((files) => checkAnswer(written, { ...context, files }));
      this.#answer = answer ?? this.#answer;
      if (answer?.dropped.length === 0 || calls.length > 0 || corrections++ === MAX_CORRECTIONS) return;
      this.#isClosed ||= this.#turnsLeft === 0;
      const content = answer ? correctionPrompt(answer.dropped, this.#turnsLeft) : NO_BLOCK;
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
      const canShrink = this.#results.size > 0 && this.#shrinks < MAX_SHRINKS;
      if (!(error instanceof OverflowError) || !canShrink) throw error;
      this.#makeRoom();
      return this.#ask();
    }
    this.#turns++;
    for (const name of Object.keys(this.#usage) as (keyof Usage)[]) this.#usage[name] += reply.usage[name];
    // Ollama drops what does not fit and says nothing. Only the count of tokens tells.
    const { promptTokens } = reply.usage;
    const isTruncated = messages.at(-1)!.role === "tool" && this.#lastPromptTokens >= MIN_CONTEXT_TOKENS &&
      promptTokens > 0 && promptTokens <= this.#lastPromptTokens;
    if (isTruncated) this.#notes.add(`the server seems to cut prompts near ${promptTokens} tokens; raise its context`);
    this.#lastPromptTokens = promptTokens;
    return { reply, isTruncated };
  }

  async #runCalls(calls: Call[], isLastTurn: boolean): Promise<void> {
    const keys = calls.map(({ name, args }) => `${name} ${JSON.stringify(args, args && Object.keys(args).sort())}`);
    for (const key of keys) this.#log(key);
    const context = { ...this.#settings, tools: this.#tools, signal: this.#task.signal };
    const results = await this.#withFiles((files) => runTurn(calls, { ...context, files }));
    // A repeated call is still run, since the files may have changed. It is a repeat only if its result is the same.
    const isRepeat = results.map(({ text }, at) => this.#results.get(keys[at]!) === text);
    if (isRepeat.every(Boolean) && ++this.#idleTurns === MAX_IDLE_TURNS) {
      this.#notes.add("the search ended early: the model repeated itself");
    }
    for (const [at, { text, quotes, isEmpty }] of results.entries()) {
      this.#results.set(keys[at]!, text);
      let content = isRepeat[at] ? repeatNotice(isEmpty ? text : undefined) : text;
      // The count ends the turn's last result. A user message of its own would make some chat templates drop the
      // model's earlier reasoning, which changes the prefix of the prompt.
      const tellsTurnsLeft = at === results.length - 1 && !isLastTurn && this.#turnsLeft > 0;
      if (tellsTurnsLeft) content += `\n\n${turnsLeftNotice(this.#turnsLeft)}`;
      this.#conversation.add({ role: "tool", tool_call_id: calls[at]!.id, content }, quotes);
    }
  }

  #makeRoom(): void {
    this.#log("the context is full; shrinking old results");
    this.#notes.add("the search ended early: the model's context was full");
    this.#shrinks++;
    this.#conversation.shrink();
    this.#close();
  }

  #close(): void {
    if (!this.#isClosed) this.#conversation.add({ role: "user", content: ANSWER_NOW });
    this.#isClosed = true;
  }

  /** One check of the files serves all of `work`. */
  #withFiles<Result>(work: (files: Files) => Result | Promise<Result>): Promise<Result> {
    const index = this.#index;
    return index.use((snapshot) => work(new Files(index, snapshot, this.#conversation.trajectory)), this.#task);
  }

  #log(line: string): void {
    this.#options.onLog?.(inertLabel(this.#hide(line), MAX_LOG_CHARS));
  }
}
