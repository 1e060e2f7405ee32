// Next and Previous follow the reader's route. web/book/navigation.py supplies the routes.
import { part } from "../shared/element.js";
import { finished, settings } from "./reader.js";

/** @typedef {{name: string, pages: string[]}} Route */
/** @typedef {{page: string, routes: Route[], exercises: Record<string, string[]>}} Course */

export function startRoutes() {
  /** @type {Course | null} */
  const course = JSON.parse(document.getElementById("course-data")?.textContent ?? "null");
  if (!course) return;
  if (course.page === "index") import("./map.js").then(({ startMap }) => startMap(course));
  else {
    noteFinishing(course.page);
    const route = course.routes.find(({ name }) => name === settings.get("route"));
    if (route?.pages.includes(course.page)) follow(route, route.pages.indexOf(course.page));
  }
}

/** As the sidebar has it. @param {string} page */
export function titleOf(page) {
  return document.querySelector(`.sidebar-tree a[href="${page}.html"]`)?.textContent ?? page;
}

/** @param {Route} route @param {number} place */
function follow({ name, pages }, place) {
  const [before, after] = [pages[place - 1], pages[place + 1]];
  if (before) point(".prev-page", `${before}.html`, "Previous", titleOf(before));
  else point(".prev-page", "index.html", "Previous", "Home");
  if (after) point(".next-page", `${after}.html`, `Next in “${name}”`, titleOf(after));
  else
    point(".next-page", "index.html#choose-a-route", `That ends “${name}”`, "Choose another route");
}

/** @param {string} selector @param {string} address @param {string} context @param {string} title */
function point(selector, address, context, title) {
  const link = document.querySelector(selector) ?? nextLink();
  link.setAttribute("href", address);
  part(link, ".context").textContent = context;
  part(link, ".title").textContent = title;
}

/** The site's last page has no Next, so it gets one that is made like its Previous. */
function nextLink() {
  const previous = part(document, ".prev-page");
  const link = /** @type {HTMLElement} */ (previous.cloneNode(true));
  link.className = "next-page";
  link.prepend(part(link, ".page-info")); // so that the arrow comes last
  previous.before(link);
  return link;
}

/** @param {string} page */
function noteFinishing(page) {
  const end = document.querySelector("#recap, .notebook-links");
  const watching = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) finished.set(page, true);
  });
  if (end && !finished.get(page)) watching.observe(end);
}
