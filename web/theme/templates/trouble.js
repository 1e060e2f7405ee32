// In every page's head, so that it runs when the other scripts can't. It is written for old browsers.
(function () {
  function warn(words) {
    var article = document.querySelector("article");
    if (!article) return addEventListener("DOMContentLoaded", warn.bind(null, words));
    if (document.querySelector(".trouble")) return;
    var notice = document.createElement("p");
    notice.className = "notice trouble no-print";
    notice.setAttribute("role", "alert");
    notice.textContent = words;
    article.classList.add("troubled");
    article.insertBefore(notice, article.firstChild);
  }

  var MISSING = "Part of this page didn't load. Check your connection, and reload the page.";
  addEventListener("error", function (event) {
    if (event.target.tagName === "SCRIPT") warn(MISSING);
  }, true);
  addEventListener("unhandledrejection", function (event) {
    if (/imported module|module script/i.test(event.reason)) warn(MISSING);
  });

  var hasStyles = window.CSS && CSS.supports("selector(:has(a))");
  if (!hasStyles || !window.DecompressionStream || !CSS.supports("color", "color-mix(in srgb, red, red)")) {
    warn("You can read this page, but its charts and answer boxes need a newer browser: " +
      "Safari 16.4, Chrome 112, Firefox 121 or later.");
  }
})();
