// Guesses and quick checks, in JupyterLab and on the site. A lesson writes each as Markdown that
// needs no script: a question, then a fold for each choice. This turns the folds into buttons.
// docs/contributing/lessons.md has the form.

/** @typedef {{label: string, reply?: HTMLElement, right: boolean}} Choice */
/** @typedef {{get(key: string): string | undefined, set(key: string, answer: string): void}} Memory */

const GUESSED = "dicelib-guessed";
const NUMBER = /^(-?\d*\.?\d+)(?: ?(?:\/|in|out of) ?(\d+))? ?(%?)$/;

/** @param {Element} opening A paragraph, which may open a question. @param {Memory} memory */
export function askQuestion(opening, memory) {
  const kind = opening.firstChild?.textContent ?? "";
  if (!["Guess first.", "Quick check.", "Your guess."].includes(kind)) return;
  const { words, sources } = partsOf(opening, kind === "Guess first." ? "ul" : "details");
  const options = kind === "Guess first." ? [...(sources[0]?.children ?? [])] : sources;
  if (options.length < 2) return; // a lesson from before there were choices

  const choices = options.map(takeChoice);
  const card = make("div", "dicelib-question");
  keepFromJupyter(card);
  opening.before(card);
  card.append(...words);
  for (const source of sources) source.remove();
  if (kind === "Quick check.") quickCheck(card, choices, memory, opening.textContent ?? "");
  else guess(card, choices, memory, kind === "Your guess.");
}

/** JupyterLab would take Enter or a double click to open the cell's source, which has the answers.
 * @param {HTMLElement} card */
function keepFromJupyter(card) {
  card.dataset.lmSuppressShortcuts = "true";
  card.addEventListener("dblclick", (event) => event.stopPropagation());
  card.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key !== "Enter" || target instanceof HTMLAnchorElement) return;
    event.preventDefault();
    if (target instanceof HTMLInputElement) target.form?.requestSubmit();
    if (target instanceof HTMLButtonElement) target.click();
  });
}

/** @param {Element} opening @param {string} tag What holds the choices. */
function partsOf(opening, tag) {
  const words = [opening];
  const sources = [];
  for (let next = opening.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.matches(`${tag}:not(.code)`)) sources.push(next);
    else if (sources.length || next.matches("section, .cell")) break;
    else words.push(next);
  }
  return { words, sources };
}

/** @param {Element} option An item of a list, or a fold. @returns {Choice} */
function takeChoice(option) {
  const summary = option.querySelector("summary");
  // The site curls the quotes in a list, but not in a fold, and a guess must match its return.
  const words = (summary ?? option).textContent?.trim() ?? "";
  const label = words.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  if (!summary) return { label, right: false };
  summary.remove();
  const reply = make("div", "", ...option.childNodes);
  return { label, reply, right: reply.querySelector("strong")?.textContent === "Right." };
}

/** The guess and its return share their choices, and so their place in the memory.
 * @param {HTMLElement} card @param {Choice[]} choices @param {Memory} memory @param {boolean} returns */
function guess(card, choices, memory, returns) {
  const key = choices.map(({ label }) => label).join(" | ");
  const show = controls(card, choices, (label) => {
    memory.set(key, label);
    document.dispatchEvent(new Event(GUESSED));
  });
  const recall = () => {
    const choice = choices.find(({ label }) => label === memory.get(key));
    const kept = `You guessed “${choice?.label}”. ${returns ? "" : "Read on to see how you did."}`;
    show(choice, choice ? kept : "");
  };
  document.addEventListener(GUESSED, recall);
  recall();
}

/** If every choice is a number, the reader types one, and the choices wait behind a button.
 * @param {HTMLElement} card @param {Choice[]} choices @param {Memory} memory @param {string} key */
function quickCheck(card, choices, memory, key) {
  const isTyped = choices.every(({ label }) => readNumber(label));
  const box = Object.assign(make("input", ""), { maxLength: 40, autocomplete: "off" });
  if (isTyped) card.append(typingForm(card, box, () => answer(box.value)));
  const show = controls(card, choices, answer);
  box.addEventListener("input", () => show(undefined, "")); // the reply was to another number
  answer(memory.get(key));

  /** @param {string | undefined} text */
  function answer(text) {
    if (text === undefined) return;
    memory.set(key, (box.value = text));
    const found = isTyped ? judge(text, choices) : choices.find(({ label }) => label === text);
    if (typeof found === "string") show(undefined, found);
    else show(found, "");
  }
}

/** @param {HTMLElement} card @param {HTMLInputElement} box @param {() => void} onAnswer */
function typingForm(card, box, onAnswer) {
  const help = Object.assign(make("button", "", "Show choices"), { type: "button" });
  const label = make("label", "", "Your answer", box);
  const form = make("form", "", label, make("button", "", "Check"), help);
  card.classList.add("is-typed");
  help.addEventListener("click", () => {
    card.classList.remove("is-typed");
    /** @type {HTMLElement | null} */ (card.querySelector(".choices button"))?.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onAnswer();
    card.querySelector(".reply")?.scrollIntoView({ block: "nearest" });
  });
  return form;
}

/** Add a button for each choice, and a place for the reply. It returns what shows a reply.
 * @param {HTMLElement} card @param {Choice[]} choices @param {(label: string) => void} onChoose */
function controls(card, choices, onChoose) {
  const buttons = choices.map(({ label }) => make("button", "", label));
  const note = make("p", "");
  const replies = choices.flatMap(({ reply }) => reply ?? []);
  const status = make("div", "reply", note, ...replies);
  status.role = "status";
  card.append(make("div", "choices", ...buttons), status);
  buttons.forEach((button, place) => (button.onclick = () => onChoose(choices[place].label)));

  /** @param {Choice | undefined} chosen @param {string} words */
  function show(chosen, words) {
    buttons.forEach((button, place) => (button.ariaPressed = `${choices[place] === chosen}`));
    for (const reply of replies) reply.hidden = reply !== chosen?.reply;
    note.textContent = words;
    const isMarked = choices.some(({ right }) => right);
    status.dataset.state = chosen?.right ? "right" : isMarked ? "wrong" : "note";
    status.classList.toggle("is-shown", Boolean(chosen || words));
  }
  show(undefined, "");
  return show;
}

/** The choice that a typed number stands for, or what to say if there is none.
 * @param {string} text @param {Choice[]} choices */
export function judge(text, choices) {
  const typed = readNumber(text);
  if (!typed) return "Work it out to one number, and write it like 7/9, 0.778 or 77.8%.";
  /** @param {number} slack @param {number} [value] */
  const within = (slack, value = typed.value) =>
    choices.filter(({ label }) => Math.abs((readNumber(label)?.value ?? NaN) - value) <= slack);
  const [exact] = within(1e-12);
  const near = within(typed.slack + 1e-12);
  const isFine = Math.abs(typed.value) >= 20 * typed.slack; // two significant digits or more
  const rounded = choices.find(({ label }) => roundsTo(label, typed.value));
  if (exact) return exact;
  if (isFine && near.length === 1) return near[0];
  if (isFine && rounded) return rounded;
  if (near.length) return "That is too rough to tell. Give another digit, or the fraction.";
  if (typed.value > 1 && within(0.005, typed.value / 100).some(({ right }) => right)) {
    return "That looks like a percentage. Write it with its % sign.";
  }
  return "Not yet. Try again, or look at the choices.";
}

/** "About 49.1%" stands for all that rounds to it. @param {string} label @param {number} value */
function roundsTo(label, value) {
  const choice = /^about /i.test(label) && readNumber(label);
  return choice && Math.abs(choice.value - value) <= choice.slack;
}

/** Its value, and half of its last digit if it may have been rounded. @param {string} text */
function readNumber(text) {
  const plain = text
    .toLowerCase()
    .replace("−", "-")
    .replace(/(?<!\b0),(?=\d{3}\b)|\$|^ *about /g, "")
    .replace(",", ".")
    .trim();
  const [, top, bottom, percent] = NUMBER.exec(plain) ?? [];
  if (!top || Number(bottom) === 0) return undefined;
  const scale = percent ? 100 : 1;
  const places = top.split(".")[1]?.length ?? 0;
  const slack = bottom || !(places || percent) ? 0 : 0.5 / 10 ** places / scale;
  return { value: Number(top) / Number(bottom ?? 1) / scale, slack };
}

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** In Jupyter, cells are drawn as the reader scrolls and edits, so the page is watched. */
function initialize() {
  if (Reflect.has(window, GUESSED)) return; // another notebook is already watching
  /** @type {WeakMap<Element, Map<string, string>>} */
  const memories = new WeakMap();
  const askAll = () => {
    for (const opening of document.querySelectorAll(".jp-RenderedMarkdown > p")) {
      const notebook = opening.closest(".jp-Notebook") ?? document.body;
      const memory = memories.get(notebook) ?? new Map();
      memories.set(notebook, memory);
      askQuestion(opening, memory);
    }
  };
  Reflect.set(window, GUESSED, true);
  new MutationObserver(askAll).observe(document.body, { childList: true, subtree: true });
  askAll();
}

export default { initialize };
