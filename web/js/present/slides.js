// A lesson as slides: its own questions, pictures and panels, left where they are in the page.

/**
 * @typedef {object} Slide
 * @property {Element[]} parts
 * @property {Element} [verdict] The guess as it comes back, which takes its place when asked for.
 */

const PICTURE = "figure, div.calculator, section > .table-wrapper";
const LED_IN = "section > :is(ul, ol, .math-wrapper)"; // shown with the paragraph before it
const LEFT_OUT = ".keep-code, .results[hidden]"; // the second has given way to an edit's results
const QUESTIONS = ["Guess first.", "Quick check.", "Try it."];
const CARD = ".dicelib-question";
const FOLD = "details:not(.code)";

/** @param {Element} article @returns {Slide[]} */
export function slidesOf(article) {
  const title = [...article.querySelectorAll("h1, h1 + p")];
  const found = article.querySelectorAll(`${PICTURE}, ${CARD}, ${LED_IN}, section > p`);
  /** @type {Slide[]} */
  const slides = [{ parts: title }];
  /** @type {Element[]} An exercise's story, which its parts (a) and (b) share. */
  let story = [];
  for (const block of found) {
    const opening = openingOf(block);
    const isShown = slides.at(-1)?.parts.some((part) => part.contains(block));
    if (isShown || block.closest(LEFT_OUT)) {
      continue;
    } else if (block.closest("#exercises") && opening) {
      const parts = exerciseFrom(block);
      if (/^\d/.test(opening)) story = [];
      if (parts.some((part) => part.matches(FOLD))) slides.push({ parts: [...story, ...parts] });
      else story = parts;
    } else if (opening === "Your guess.") {
      const guess = slides.findLast(({ parts }) => openingOf(parts[0]) === "Guess first.");
      if (guess) slides.push({ parts: guess.parts, verdict: block });
    } else if (QUESTIONS.includes(opening)) {
      slides.push({ parts: questionFrom(block) });
    } else if (!block.matches("p") && !block.closest("#exercises")) {
      const lead = leadOf(block);
      slides.push({ parts: lead ? [lead, block] : [block] });
    }
  }
  return slides;
}

/** The bold words that a paragraph or a question begins with. @param {Element} block */
function openingOf(block) {
  const first = (block.matches(CARD) ? block.firstElementChild : block)?.firstChild;
  return first?.nodeName === "STRONG" ? (first.textContent ?? "") : "";
}

/** A list's opening words, or the note that says why a picture is dimmed. @param {Element} block */
function leadOf(block) {
  const before = block.previousElementSibling;
  if (block.matches(LED_IN) && before?.matches("p")) return before;
  return block.closest(".cell")?.querySelector(".stale-note:not(:empty)");
}

/** A question, as far as its folded answers. @param {Element} block */
function questionFrom(block) {
  const parts = [block];
  const belongs = `${FOLD}, ul, ol, .math-wrapper`;
  for (
    let next = block.nextElementSibling;
    next?.matches(belongs);
    next = next.nextElementSibling
  ) {
    if (!block.matches(CARD)) parts.push(next);
  }
  return parts;
}

/** With its hint and solution, but not the box that holds this device's own answer. Coding
 * exercises are for the desk. @param {Element} block */
function exerciseFrom(block) {
  const parts = [block];
  for (
    let next = block.nextElementSibling;
    next && !openingOf(next);
    next = next.nextElementSibling
  ) {
    parts.push(next);
  }
  if (parts.some((part) => part.matches(".keep-code"))) return [];
  return parts.filter((part) => !part.matches(".cell, .exercise, .quiz-foot, section"));
}
