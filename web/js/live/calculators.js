// Put the calculators on their own page, or in the places that a lesson has for them.
import { element } from "../shared/element.js";
import { writeAddress } from "./address.js";
import { CalculatorView } from "./calculator.js";

/** @import { PageData } from "./types.js" */

/** @param {PageData} data */
export async function startCalculators(data) {
  const page = document.querySelector("div#calculators");
  // For the styles. A `:has()` so far up the page would be rechecked at every redraw of a chart.
  document.body.classList.add(page ? "of-calculators" : "with-calculator");
  if (page) return (await import("./games.js")).startGames(page, data);

  // In a lesson the engine loads only once the reader changes something.
  document.querySelectorAll("div.calculator").forEach((holder, number) => {
    const view = new CalculatorView(data.calculators[number], data.packs);
    view.open(view.calculator.first);
    const link = element("a", "button", "Open in the calculators");
    const point = () => (link.href = `calculators.html${writeAddress(view.place)}`);
    point();
    view.addEventListener("change", point);
    view.actions.append(link);
    view.root.append(view.actions); // last, so that the working is next to the controls
    holder.replaceChildren(view.root);
  });
}
