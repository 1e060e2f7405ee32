// The page's side of a worker: a queue of questions, each with a time limit.
import { OFFLINE, ROOT, servePack } from "./downloads.js";

/** @import { Pack } from "./packs.js" */
/** @typedef {number | "working"} Progress The share of the engine that is here, or a slow question. */
/**
 * @typedef {object} Asking
 * @property {Record<string, Pack>} packs
 * @property {(progress: Progress) => void} [onProgress]
 * @property {() => void} [onWorking] Called when Python starts on the question.
 * @property {AbortSignal} [signal] Aborted when nobody wants the reply any more.
 * @property {number} [seconds] How long Python may work on it.
 */
/** @typedef {Asking & {question: object, settle: (reply: object) => void}} Job */
/** @typedef {Pick<Worker, "postMessage" | "terminate" | "onmessage" | "onerror">} WorkerLike */

export { ROOT };

const LIMIT_SECONDS = 15;
// A question that nobody waits for gets about as long as it takes to start afresh.
const UNWANTED_SECONDS = 3;
const IMPORTING_SECONDS = 30; // the first question also pays for Python's imports
const STARTING_SECONDS = 90; // with no word from the worker, on the slowest of phones
const NO_START = "The engine didn't start. Close some other tabs, and try again.";

// This script's built name changes with its content, so it never meets an old worker from a cache.
export const WORKER = `${ROOT}_static/js/worker.js?for=${import.meta.url.split("/").pop()}`;

/** @returns {WorkerLike} */
function usualWorker() {
  return new Worker(WORKER, { type: "module" });
}

export class Engine {
  /** @type {Job[]} */
  waiting = [];
  /** @type {Job | undefined} */
  running;
  /** @type {WorkerLike | undefined} */
  worker;
  /** @type {number | undefined} While the engine is loading, how much has arrived. */
  arrived;
  timer = 0;

  constructor(makeWorker = usualWorker) {
    this.makeWorker = makeWorker;
  }

  /**
   * Python's reply, or a `failure` that says why there is none.
   * @param {object} question @param {Asking} asking @returns {Promise<any>}
   */
  ask(question, asking) {
    return new Promise((settle) => {
      this.waiting.push({ ...asking, question, settle });
      if (this.arrived !== undefined) asking.onProgress?.(this.arrived);
      this.runNext();
    });
  }

  /** End the worker, whatever it is doing. The next question starts another. */
  stop(failure = "This was stopped.", stopped = true) {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = this.arrived = undefined;
    this.finish({ failure, stopped });
  }

  runNext() {
    this.waiting = this.waiting.filter(({ signal }) => !signal?.aborted);
    if (this.running || !(this.running = this.waiting.shift())) return;
    if (!this.worker) {
      this.worker = this.makeWorker();
      this.worker.onmessage = (message) => this.hear(message);
      this.worker.onerror = () => this.stop(OFFLINE, false);
    }
    const { packs, question } = this.running;
    this.worker.postMessage({ root: ROOT, packs, question });
    this.watchLoading();
  }

  /** @param {MessageEvent} message */
  hear({ data: { needs, progress, working, reply, failure }, ports }) {
    if (needs) {
      // The worker only names a pack. What is fetched is always one that the page gave it.
      const pack = Object.values(this.running?.packs ?? {}).find(({ url }) => url === needs.url);
      if (pack) servePack(pack, needs.afresh, ports[0]);
      return;
    }
    const justLoaded = this.arrived !== undefined;
    this.arrived = progress;
    if (progress !== undefined) {
      for (const job of [this.running, ...this.waiting]) job?.onProgress?.(progress);
      this.watchLoading();
    }
    if (working) this.watchWork(justLoaded ? IMPORTING_SECONDS : 0);
    if (reply) this.finish(reply);
    if (failure) this.stop(failure, false);
  }

  watchLoading() {
    this.everySecond((seconds) => seconds >= STARTING_SECONDS && this.stop(NO_START, false));
  }

  /** @param {number} grace Seconds that are not held against the question. */
  watchWork(grace) {
    const { signal, onProgress, onWorking, seconds: limit = LIMIT_SECONDS } = this.running ?? {};
    onWorking?.();
    this.everySecond((seconds) => {
      if (seconds === 1 && !signal?.aborted) onProgress?.("working");
      if (seconds - grace >= (signal?.aborted ? UNWANTED_SECONDS : limit)) {
        this.stop(`This was stopped after ${limit} seconds. Try smaller numbers.`);
      }
    });
  }

  /** Counts ticks, so that a phone's sleep is not held against it.
   * @param {(seconds: number) => void} onTick */
  everySecond(onTick) {
    clearInterval(this.timer);
    let seconds = 0;
    this.timer = window.setInterval(() => onTick(++seconds), 1000);
  }

  /** @param {object} reply */
  finish(reply) {
    clearInterval(this.timer);
    this.running?.settle(reply);
    this.running = undefined;
    this.runNext();
  }
}

/** The one that a page's calculators and exercises share. */
export const engine = new Engine();
export const ask = engine.ask.bind(engine);
