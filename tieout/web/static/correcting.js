"use strict";
// Corrects a subject: the value is typed, or clicked on the page.

const form = byId("correction");
const kindNow = () => subject.kinds[byId("kind").selectedIndex];
const valueNow = () => subject.values[chosen.value];
const fields = () => all("input", byId("asked"));
// The corrections of this subject that are still being checked, by the value's name.
const pending = subject.isWaiting ? recall(`pending ${subject.id}`, {}) : {};

function hint(text, isError = false) {
  Object.assign(byId("hint"), { textContent: text, className: isError ? "note error" : "note" });
}

// What the page has at a flagged value's place, in the form that a correction takes.
function pageEntry(value) {
  const isThere = ({ kind, box }) => kind === value.kind && box.every((edge, at) => Math.abs(edge - value.box[at]) < 1);
  const isFlaggedHere = value.status === "flagged" && value.box && value.page === viewer?.page;
  return isFlaggedHere ? viewer.sheet?.choices?.find(isThere)?.entry : undefined;
}

function startingText(name, kind, value) {
  if (name === "value" && value) return pageEntry(value) ?? value.entry ?? "";
  const finding = subject.findings.find((each) => !each.explanation && kind.checks.includes(each.check_name));
  return value?.target?.[name] ?? finding?.expected ?? "";
}

function ask() {
  const [kind, value] = [kindNow(), valueNow()];
  byId("asked").replaceChildren(...Object.entries(kind.asks).map(([name, example]) => html("input", {
    name, "aria-label": name, placeholder: example ? `${name}: ${example}` : name, autocomplete: "off",
    value: startingText(name, kind, value),
  })));
  const needsValue = kind.takes.length && !value?.target;
  hint(needsValue ? "Choose a value in the list first." : viewer && fields().length ? "Type it, or click it on the page. Shift-click adds a word." : "");
}

function setOpen(isOpen) {
  form.hidden = !isOpen;
  byId("viewer")?.classList.toggle("is-picking", isOpen);
  viewer?.redraw();
  if (!isOpen) return (byId(`value-${chosen.value}`) ?? byId("correct")).focus({ preventScroll: true });
  const mends = (kind) => kind.checks.includes(chosen.note?.check_name);
  byId("kind").selectedIndex = Math.max(0, subject.kinds.findIndex((kind) => (subject.kinds.some(mends) ? mends(kind) : !kind.checks.length)));
  ask();
  (fields().at(-1) ?? form.querySelector("button")).focus();
  fields().at(-1)?.select();
}

function pick({ entry }, event) {
  const field = fields().at(-1);
  if (!field) return;
  field.value = event.shiftKey ? `${field.value} ${entry}`.trim() : entry;
  field.focus();
}

chosen.choices = (sheet) => form.hidden ? [] : (sheet.choices ?? [])
  .filter(({ kind }) => !kind || kind === valueNow()?.kind)
  .map((choice) => Viewer.rectangle(choice.box, { class: "choice", "data-kind": choice.kind, click: (event) => pick(choice, event) }));
chosen.onChange = () => form.hidden || ask();

async function save() {
  const [kind, value] = [kindNow(), valueNow()];
  if (kind.takes.length && !value?.target) return hint("Choose a value in the list first.", true);
  const typed = Object.fromEntries(fields().filter((field) => field.value !== "").map((field) => [field.name, field.value]));
  const correction = { ...Object.fromEntries(kind.takes.map((name) => [name, value.target[name]])), ...kind.fixed, ...typed };
  const isOfValue = kind.takes.length > 0 || "pointer" in typed;
  if (isOfValue && value) pending[value.name] = typed.value ?? kind.title;
  // It stays on a subject that has another value to put right.
  const next = isOfValue && subject.findings.map((each) => each.severity === "error" && !each.explanation && subject.values[each.value])
    .find((other) => other?.status === "flagged" && !(other.name in pending));
  const here = next && `${location.pathname}?${new URLSearchParams({ ...Object.fromEntries(address()), value: next.name, at: next.position })}`;
  const what = `${kind.title}: ${[kind.takes.length && value.name, ...Object.values(typed)].filter(Boolean).join(", ")},`;
  const moveOn = await decide("correct", { [subject.id]: subject.mark }, { correction, what, destination: here || subject.afterwards });
  remember(`pending ${subject.id}`, pending);
  moveOn();
}

byId("correct").addEventListener("click", async () => {
  await viewer?.sheets.get(viewer.page);
  setOpen(true);
});
byId("cancel").addEventListener("click", () => setOpen(false));
byId("kind").addEventListener("change", ask);
form.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.stopPropagation();
  setOpen(false);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isBusy) save().catch((error) => hint(error.message, true));
});

subject.values.forEach(({ name }, at) => name in pending && byId(`value-${at}`).append(html("ins", {}, `→ ${pending[name]}`)));
