// The two controls at the top of a lesson: "Hide code" and "Present".
import { part } from "../shared/element.js";
import { settings } from "./reader.js";

export function startTools() {
  const hide = document.getElementById("hide-code");
  if (!(hide instanceof HTMLInputElement)) return;
  const apply = () => (document.documentElement.dataset.code = hide.checked ? "hidden" : "shown");
  hide.checked = settings.get("code") === "hidden";
  apply();
  hide.addEventListener("change", () => settings.set("code", apply()));

  const button = part(document, "#present");
  const present = async () => {
    const { Stage } = await import("../present/stage.js");
    // The button may have been pressed again while that loaded.
    if (!document.querySelector(".present-bar")) new Stage(() => button.focus());
  };
  button.addEventListener("click", () => {
    document.documentElement.requestFullscreen?.().catch(() => undefined); // an iPhone has none
    present();
  });
  if (new URLSearchParams(location.search).has("present")) present();
}
