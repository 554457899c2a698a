"use strict";
// A subject's page: a value, its mark on the page and the reason for its status are chosen together.

const subject = JSON.parse(byId("subject").textContent);
// `value` is a place in `subject.values`. `note` is a finding or a change, which may have a box of its own.
const chosen = { value: null, note: null, onChange: () => {}, choices: () => [] };

async function fetchSheet(id, page) {
  const response = await fetch(`/sheet?${new URLSearchParams({ id, page })}`).catch(() => null);
  return response?.ok ? response.json() : { failure: response ? await response.text() : "The app does not answer." };
}

async function sheetOf(page) {
  if (isLive) return fetchSheet(subject.id, page);
  const sheet = subject.sheets?.[page];
  if (sheet?.picture) return sheet;
  return { failure: sheet ? `No picture of this source: ${sheet.failure}.` : "This copy has only the pages that a finding or a repair cites." };
}

function shapesOn(page, sheet) {
  const marks = subject.values.flatMap((value, at) => value.box && value.page === page ? [Viewer.rectangle(value.box, {
    class: `mark ${value.status}${at === chosen.value ? " chosen" : ""}`, "data-value": at,
  })] : []);
  const { note } = chosen;
  const own = chosen.value === null && note?.box && note.page === page ? [Viewer.rectangle(note.box, { class: "mark chosen flagged" })] : [];
  // Small marks lie over large ones, so that each can be chosen.
  marks.sort((one, other) => other.getAttribute("width") * other.getAttribute("height") - one.getAttribute("width") * one.getAttribute("height"));
  return [...marks, ...own, ...chosen.choices(sheet)];
}

const viewer = byId("viewer") && new Viewer(byId("viewer"), sheetOf, shapesOn);

function turnTo(page) {
  page = Math.max(1, Math.min(Math.trunc(page) || 1, viewer.pageCount || Infinity));
  keepInAddress({ page });
  if (subject.isPaged && page !== subject.page) {
    keepInAddress({ at: null, value: null });
    location.reload();
  } else viewer.show(page);
}

function showDetail(value) {
  byId("detail").hidden = !value;
  if (!value) return;
  const pair = (label, text, tag = "b") => text != null && html("span", {}, html("span", { class: "soft" }, `${label} `), html(tag, {}, text), " ");
  byId("detail").replaceChildren(
    html("p", {}, html("b", {}, value.name), " ", html("span", { class: `tag ${value.status}` }, value.status)),
    html("p", {}, pair("Was", value.before, "del"), pair(value.before ? "Now" : "Extracted", value.value ?? "nothing"), pair("Source", value.printed)),
    html("p", { class: "soft" }, [value.reason?.replace(/[^.]$/, "$&."), value.support].filter(Boolean).join(" ")),
  );
}

function choose({ value = null, note = null, button = null }, page = null) {
  Object.assign(chosen, { value, note });
  const own = subject.values[value];
  for (const node of all("#story .chosen, #lines .chosen")) node.classList.remove("chosen");
  const lines = all(`#lines [data-values~="${value}"]`);
  for (const node of [byId(`value-${value}`), button, ...lines]) node?.classList.add("chosen");
  for (const node of all(".value")) node.tabIndex = node.dataset.value === String(value ?? 0) ? 0 : -1;
  if (lines.length) byId("lines").scrollTop += lines[0].getBoundingClientRect().top - byId("lines").getBoundingClientRect().top - byId("lines").clientHeight / 2;
  showDetail(own);
  page ??= own?.page ?? note?.page ?? (viewer?.page || subject.page);
  keepInAddress({ value: own?.name, at: own?.position, page: subject.isPaged ? subject.page : null });
  viewer?.show(page);
  chosen.onChange();
}

function chooseNote(button) {
  const { finding, change } = button.dataset;
  const note = finding ? subject.findings[finding] : subject.changes[change];
  if (button.closest("details")) button.closest("details").open = true;
  choose({ value: note.value, note, button });
}

addEventListener("focusin", ({ target }) => {
  if (target.matches(".value") && !target.matches(".chosen")) choose({ value: Number(target.dataset.value) });
});
addEventListener("click", ({ target }) => {
  const [note, mark] = [target.closest(".finding"), target.closest("[data-value], [data-values]")];
  if (note) chooseNote(note);
  else if (mark) {
    const value = parseInt(mark.dataset.value ?? mark.dataset.values);
    choose({ value });
    byId(`value-${value}`).focus();
  }
});
keys.f = () => {
  const notes = all(".finding");
  const next = notes[(notes.findIndex((note) => note.matches(".chosen")) + 1) % notes.length];
  if (next) chooseNote(next);
  next?.focus();
};

if (viewer) {
  byId("page-back").addEventListener("click", () => turnTo(viewer.page - 1));
  byId("page-on").addEventListener("click", () => turnTo(viewer.page + 1));
  byId("page").addEventListener("change", ({ target }) => turnTo(Number(target.value)));
  byId("zoom-in").addEventListener("click", () => viewer.change({ zoom: 1.25 }));
  byId("zoom-out").addEventListener("click", () => viewer.change({ zoom: 0.8 }));
  byId("turn").addEventListener("click", () => viewer.change({ turns: 1 }));
}

// It opens on the value in the address, else on the first finding or change, else on the first value with a place.
function start() {
  const [name, position, page] = ["value", "at", "page"].map((key) => address().get(key));
  const isAsked = (value) => (name === null || value.name === name) && (position === null || String(value.position) === position);
  const asked = name !== null || position !== null ? subject.values.findIndex(isAsked) : -1;
  const note = document.querySelector(".finding");
  if (asked >= 0) {
    choose({ value: asked }, Number(page) || null);
    byId(`value-${asked}`).scrollIntoView({ block: "nearest" });
  } else if (note && !page) chooseNote(note);
  else {
    const first = subject.values.findIndex((value) => value.box && (!page || value.page === subject.page));
    choose({ value: subject.values.length ? Math.max(first, 0) : null }, Number(page) || null);
  }
  if (page) keepInAddress({ page });
}
start();

// The next subject's page is drawn while this one is read.
if (isLive && subject.following && subject.afterwards) {
  setTimeout(async () => {
    const page = new DOMParser().parseFromString(await (await fetch(subject.afterwards)).text(), "text/html");
    if (!page.getElementById("viewer")) return;
    const next = JSON.parse(page.getElementById("subject").textContent);
    const { picture } = await fetchSheet(next.id, next.page);
    if (picture) new Image().src = picture;
  }, 400);
}
