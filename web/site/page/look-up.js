// The page for a browser with no WebGPU.

import { element, make } from "./dom.js";

/** @import { Found, ToWorker } from "../protocol.js" */

/** @param {(message: ToWorker) => void} post */
export function startLookUp(post) {
  document.body.dataset.shows = "look-up";
  const box = element("form input", HTMLInputElement);
  element("form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value.trim().replace(/^https?:[^#]*#/, "");
    location.hash = text.includes("tauceti:") ? text : encodeURIComponent(text);
  });
  const follow = () => location.hash && post({ type: "lookUp", text: location.href });
  addEventListener("hashchange", follow);
  follow();
  box.focus();
}

/** @param {string} name */
function link(name) {
  return Object.assign(make("a", name), { href: `#${encodeURIComponent(name)}` });
}

/** @param {Found} found */
export function showFound({ name, summary, tables }) {
  const made = tables
    .filter(({ rows }) => rows.length)
    .map(({ caption, columns, rows, hasLinks }) => {
      /** @param {string[]} cells */
      const row = (cells) =>
        make("tr", ...cells.map((text, at) => make("td", hasLinks && !at ? link(text) : text)));
      const head = make("tr", ...columns.map((text) => make("th", text)));
      return make("table", make("caption", caption), head, ...rows.map(row));
    });
  document.title = `${name} - Tau Ceti`;
  element("section", HTMLElement).replaceChildren(make("h2", name), make("p", summary), ...made);
}
