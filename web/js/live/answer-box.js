// A box for one answer, which Python checks.
import { element } from "../shared/element.js";
import { ask } from "./engine.js";
import { Loading, textBox } from "./parts.js";

/** @import { Attempt } from "./progress.js" */
/** @import { PageData } from "./types.js" */

const WAYS = "Write it like 7/9, 0.778 or 1 - (2/7)^3.";

let warmed = false;

export class AnswerBox {
  box = textBox();
  reply = element("p", "quiz-reply");
  loading = new Loading();
  asking = new AbortController();
  /** @type {Attempt} */
  attempt = { answer: "" };

  /**
   * @param {object} question What to ask Python, apart from the answer.
   * @param {PageData["packs"]} packs
   * @param {() => void} onChange
   */
  constructor(question, packs, onChange) {
    this.question = question;
    this.packs = packs;
    this.onChange = onChange;
    this.box.maxLength = 200;
    this.box.enterKeyHint = "go";
    this.reply.role = "status";
    const label = element("label", "", "Your answer", this.box);
    const check = element("button", "button primary no-print", "Check");
    const row = element("div", "quiz-row", label, check);
    const ways = element("p", "quiz-note no-print", WAYS);
    this.root = element("form", "quiz-answer", row, ways, this.loading.root, this.reply);

    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    this.box.addEventListener("input", () => {
      this.keep({ answer: this.box.value }); // the reply was to other words, so it goes
      if (!warmed) ask({ ...question, answer: "0" }, { packs }); // load while the reader types
      warmed = true;
    });
  }

  /** @param {Attempt} [attempt] */
  show(attempt = { answer: "" }) {
    this.asking.abort();
    this.loading.hide();
    this.attempt = attempt;
    const { answer = "", feedback } = attempt;
    if (this.box.value !== answer) this.box.value = answer;
    if (!feedback) return this.say("");
    const heading = element("strong", "", `${feedback.heading}. `);
    this.say(feedback.correct ? "right" : "wrong", heading, feedback.message);
  }

  /** @param {Attempt} attempt */
  keep(attempt) {
    this.show(attempt);
    this.onChange();
  }

  async check() {
    const answer = this.box.value;
    if (!answer.trim()) return this.say("note", "Type your answer first.");
    this.show({ answer });
    this.say("waiting", "Checking…");
    const { signal } = (this.asking = new AbortController());
    const asking = { packs: this.packs, signal, onProgress: this.loading.show };
    const { feedback, refusal, failure } = await ask({ ...this.question, answer }, asking);
    if (signal.aborted) return;
    this.keep({ answer, feedback });
    if (!feedback) this.say("note", refusal ?? failure);
  }

  /** @param {string} state @param {(Node | string)[]} words */
  say(state, ...words) {
    this.reply.dataset.state = state;
    this.reply.replaceChildren(...words);
  }
}
