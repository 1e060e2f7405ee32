// The 36 rolls of two dice, on which a reader paints an event.
import { chanceText } from "./numbers.js";
import { action, announced, dieFace, make } from "./parts.js";

/** Each list has an entry for each square, with the blue die turning fastest.
 * @typedef {{goal: boolean[] | null, given: boolean[] | null, labels: string[] | null}} Painting */

const FACES = [1, 2, 3, 4, 5, 6];
const SQUARES = [...Array(36).keys()];
const redOf = (/** @type {number} */ square) => 1 + Math.floor(square / 6);
const blueOf = (/** @type {number} */ square) => 1 + (square % 6);
const nameOf = (/** @type {number} */ square) => `red ${redOf(square)}, blue ${blueOf(square)}`;

/** @param {Painting} settings */
export function paintPicture({ goal, given, labels }) {
  const possible = SQUARES.filter((square) => !given || given[square]);
  /** @type {Set<number>} */
  const painted = new Set();
  const count = announced("reading");
  const reply = announced("reply");
  const squares = SQUARES.map((square) => {
    const made = make("button", "square", labels?.[square] ?? "");
    made.setAttribute("aria-label", nameOf(square) + (labels ? `: ${labels[square]}` : ""));
    made.setAttribute("aria-disabled", `${!possible.includes(square)}`);
    // A pointer has painted already, when it went down. A key's click has no detail.
    made.onclick = ({ detail }) => detail || paint([square], !painted.has(square));
    return made;
  });
  const mistakes = () => possible.filter((square) => painted.has(square) !== goal?.[square]);

  /** @param {number[]} some @param {boolean} on */
  function paint(some, on) {
    for (const square of some.filter((one) => possible.includes(one))) {
      if (on) painted.add(square);
      else painted.delete(square);
    }
    squares.forEach((made, square) => {
      made.setAttribute("aria-pressed", `${painted.has(square)}`);
      made.classList.remove("ho-astray");
    });
    const among = given ? `of the ${possible.length} squares that are left` : "of the 36 squares";
    const chance = make("b", "big", chanceText(painted.size, possible.length || 1));
    count.replaceChildren(`You have painted ${painted.size} ${among}.`, chance);
    const right = Boolean(goal && painted.size && !mistakes().length);
    reply.textContent = right ? "Right. That is the event." : "";
    reply.classList.toggle("ho-right", right);
  }

  function check() {
    const extra = mistakes().filter((square) => painted.has(square));
    const [example] = extra.length ? extra : mistakes();
    if (example === undefined) return void (reply.textContent = "Right. That is the event.");
    const fault = extra.length ? "is not in the event" : "is in the event too";
    const others = mistakes().length - 1;
    const rest = others ? ` Then there ${others > 1 ? "are" : "is"} ${others} more to change.` : "";
    reply.textContent = `Not yet. Look at ${nameOf(example)}: it ${fault}.${rest}`;
    squares[example].classList.add("ho-astray");
  }

  /** A die at the edge paints its whole line.
   * @param {string} color @param {number} face @param {(square: number) => number} faceOf */
  function edge(color, face, faceOf) {
    const line = possible.filter((square) => faceOf(square) === face);
    const made = make("button", `edge ho-${color}`, dieFace(face));
    made.setAttribute("aria-label", `Every ${color} ${face}`);
    made.onclick = () => paint(line, !line.every((square) => painted.has(square)));
    return made;
  }

  const rows = FACES.map((red) => [
    edge("red", red, redOf),
    ...squares.slice(6 * red - 6, 6 * red),
  ]);
  const cells = [...FACES.map((blue) => edge("blue", blue, blueOf)), ...rows.flat()];
  const grid = make("div", "grid", make("span", "corner"), ...cells);
  grid.setAttribute("role", "group");
  grid.setAttribute("aria-label", "The 36 rolls. The arrow keys move, and Space paints.");
  moveByArrows(cells);
  paintByDragging(grid, squares, painted, paint);
  paint([], false);
  const clear = action("Clear", () => paint(SQUARES, false));
  const buttons = make("div", "buttons", ...(goal ? [action("Check", check)] : []), clear);
  const help = make("div", "help", "Tap a square, or drag along a row. A die paints its whole line.");
  return [make("div", "beside", grid, make("div", "words", count, buttons, reply, help))];
}

/** The grid is one stop for the Tab key. @param {HTMLElement[]} cells Seven to a row, less a corner. */
function moveByArrows(cells) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
  cells.forEach((cell, place) => {
    cell.tabIndex = place === 7 ? 0 : -1;
    cell.onfocus = () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
    cell.onkeydown = (event) => {
      if (!steps[event.key]) return;
      event.preventDefault();
      cells[place + steps[event.key]]?.focus();
    };
  });
}

/** A stroke paints, or rubs out if it starts on paint.
 * @param {HTMLElement} grid @param {Element[]} squares @param {Set<number>} painted
 * @param {(some: number[], on: boolean) => void} paint */
function paintByDragging(grid, squares, painted, paint) {
  /** @type {{on: boolean, changed: number[]} | undefined} */
  let stroke;
  /** @param {PointerEvent} event */
  const under = ({ clientX, clientY }) =>
    squares.indexOf(document.elementFromPoint(clientX, clientY) ?? grid);
  grid.onpointerdown = (event) => {
    stroke = under(event) < 0 ? undefined : { on: !painted.has(under(event)), changed: [] };
    grid.onpointermove?.(event);
  };
  grid.onpointermove = (event) => {
    const square = under(event);
    if (!stroke || !event.buttons || square < 0 || painted.has(square) === stroke.on) return;
    stroke.changed.push(square);
    paint([square], stroke.on);
  };
  grid.onpointerup = () => (stroke = undefined);
  // The finger was only scrolling the page.
  grid.onpointercancel = () => stroke && paint(stroke.changed, !stroke.on);
}
