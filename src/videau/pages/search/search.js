/** The search page: its form leads to a short address. */
import { orient } from "../shared/scripts/options.js";
import { find } from "../shared/scripts/page.js";
import "./sketch.js";

const form = find("#criteria", HTMLFormElement);
const asked = new URLSearchParams(location.search);

form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value || ["brush", "stroke"].includes(name)) formData.delete(name);
  // A grade shows as its number, and stays a grade unless that is changed.
  for (const field of form.querySelectorAll("input")) {
    const was = asked.get(field.name);
    if (field.inputMode === "decimal" && was && field.value === field.defaultValue) formData.set(field.name, was);
  }
});
document.querySelectorAll("videau-board").forEach(orient);
