// Give each cell its Edit button. The editor is fetched only when one is pressed.
import { element } from "../shared/element.js";
import { editsOf } from "./saved.js";

const FIXED = "This code can't run in the page. To change it, download the notebook.";
const OFFLINE = "This lesson's code didn't load. Check your connection, and reload the page.";

/** @param {NonNullable<import("../live/types.js").PageData["lesson"]>} lesson */
export function startEditing({ name, roles }) {
  // A script that fails to load is reported by theme/templates/trouble.js.
  const opened = async () => (await import("./lesson.js")).openLesson(name).catch(sayOffline);
  for (const cell of document.querySelectorAll("[data-cell]")) {
    const id = cell.getAttribute("data-cell") ?? "";
    const code = cell.querySelector(".highlight-python");
    if (roles[id] === "fixed") code?.append(element("p", "cell-note no-print", FIXED));
    if (roles[id] === "fixed" || roles[id] === "unseen") continue;

    const words = code ? "Edit" : "Work it out in Python";
    const edit = element("button", `${code ? "edit is-code" : "work-out"} no-print`, words);
    if (code) code.prepend(edit);
    else cell.append(edit);
    edit.onclick = async () => {
      edit.textContent = "Opening…";
      const lesson = await opened().finally(() => (edit.textContent = words));
      lesson?.edit(id);
    };
  }
  if (editsOf(name).length) opened();
}

/** @param {unknown} error */
function sayOffline(error) {
  console.error(error);
  if (document.querySelector(".trouble")) return undefined;
  const notice = element("p", "notice trouble no-print", OFFLINE);
  document.querySelector("article")?.prepend(Object.assign(notice, { role: "alert" }));
}
