/**
 * Tells the visitor of a browser older than Safari 16.4, Chrome 117 or Firefox 121 that it is.
 * This is no module, and has the oldest syntax, so that any browser runs it.
 */
(function () {
  var recent =
    "isWellFormed" in String.prototype &&
    CSS.supports("grid-template-columns", "subgrid") &&
    CSS.supports("selector(:has(a))");
  var notice = document.getElementById("old-browser");
  if (notice && !recent) notice.removeAttribute("hidden");
})();
