"use strict";
// What every page does: keys, the place that Back returns to, and the report's filters.
// Text from documents reaches the page only as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const isLive = "token" in document.body.dataset;
const isTyping = () => document.activeElement?.matches("input:not([type=checkbox]), select");
const address = () => new URLSearchParams(location.search);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Puts what is chosen into the address, without a step in the history.
function keepInAddress(changes) {
  const parameters = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value == null || value === "") parameters.delete(name);
    else parameters.set(name, value);
  }
  history.replaceState(history.state, "", `${location.pathname}${parameters.size ? "?" : ""}${parameters}`);
}

// Keys

function step(by) {
  const items = all("[data-item]").filter((item) => !item.closest("[hidden]"));
  const focused = document.activeElement;
  const current = focused.closest("[data-item]") ?? items.find((item) => item.matches(".chosen"))
    ?? focused.closest("li, tr")?.querySelector("[data-item]");
  const next = current ? items[items.indexOf(current) + by] : items[0];
  next?.focus();
  next?.scrollIntoView({ block: "nearest" });
}

// A key that has no function here presses the control whose data-key names it.
const keys = { j: () => step(1), k: () => step(-1) };

addEventListener("keydown", (event) => {
  if (event.metaKey || (event.ctrlKey !== event.altKey) || event.isComposing) return;
  if (isTyping()) {
    const leaves = event.key === "Escape" || (event.key === "Enter" && event.target.id === "reason");
    if (leaves) event.preventDefault();
    return leaves && document.activeElement.blur();
  }
  const control = all("[data-key]").find((each) =>
    each.dataset.key.split(" ").includes(event.key) && (each.id === "undo" || !each.closest("[hidden]")));
  if (keys[event.key]) keys[event.key](event);
  else if (control?.matches("input")) control.focus();
  else if (event.repeat && control?.matches("[data-ruling], #undo")) return; // or it would decide on the next subject too
  else if (control) control.click();
  else if (event.key === "/") location.assign(`${byId("to-find").href}#search`);
  else return;
  event.preventDefault();
});

// The same place after Back or a reload

addEventListener("focusin", ({ target }) => target.id && history.replaceState({ ...history.state, focus: target.id }, ""));
addEventListener("DOMContentLoaded", () => {
  const focused = byId(history.state?.focus) ?? (location.hash === "#search" ? document.querySelector("[type=search]") : null);
  if (location.hash) keepInAddress({});
  if (!byId("subject")) focused?.focus({ preventScroll: true });
});

for (const name of ["focusin", "pointerover"]) {
  addEventListener(name, ({ target }) => {
    const cell = target.closest?.("[data-caption]");
    if (cell) byId("caption").textContent = cell.getAttribute("aria-label");
  });
}

// Filters. The app's go to the server, and the report has every row, of which it hides some.

const filters = document.querySelector(".filters");

function hideRows() {
  const wanted = [...address()].filter(([name]) => name !== "q");
  const plain = (text) => text.toLowerCase().replace(/[,.]/g, "");
  const words = plain(address().get("q") ?? "").split(/\s+/).filter(Boolean);
  for (const row of all("[data-row]")) {
    const text = words.length ? plain(row.textContent) : "";
    row.hidden = !wanted.every(([name, value]) => row.dataset[name] === value) || !words.every((word) => text.includes(word));
  }
  for (const group of all("[data-group], .rows")) group.hidden = !group.querySelector("[data-row]:not([hidden])");
  byId("none").hidden = !document.querySelector("[data-row]") || !!document.querySelector("[data-row]:not([hidden])");
}

if (filters && isLive) {
  filters.addEventListener("change", ({ target }) => target.name !== "q" && filters.requestSubmit());
  filters.addEventListener("formdata", ({ formData }) => [...formData].forEach(([name, value]) => value || formData.delete(name)));
} else if (filters) {
  document.querySelector("main").append(html("p", { id: "none", class: "empty" }, "Nothing matches."));
  for (const field of filters.elements) field.value = address().get(field.name) ?? "";
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("input", ({ target }) => {
    keepInAddress({ [target.name]: target.value, collection: null });
    hideRows();
  });
  hideRows();
}
