"use strict";
// Sends decisions, takes them back, and follows what is published.

const DONE = {
  accept: "Accepted", reject: "Rejected", correct: "Corrected", exclude: "Excluded the filing of", canonical: "Made canonical",
  approve_pages: "Approved the pages of", refuse_pages: "Refused the pages of", withdraw: "Withdrawn",
};
const POLL_MS = 1000;
const TOAST_MS = 6000;
const shownState = JSON.parse(document.body.dataset.state);
const shownSubject = byId("subject") && JSON.parse(byId("subject").textContent);
// What this tab remembers from page to page.
const recall = (name, otherwise) => JSON.parse(sessionStorage.getItem(`${shownState.app} ${name}`)) ?? otherwise;
const remember = (name, value) => sessionStorage.setItem(`${shownState.app} ${name}`, JSON.stringify(value));
let isBusy = false;
let toastTimer;

function toast(text, { isError = false, canUndo = false } = {}) {
  Object.assign(byId("toast"), { hidden: false, className: isError ? "error" : "" });
  byId("toast").firstElementChild.textContent = text;
  byId("undo").hidden = !canUndo;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS * (isError ? 3 : 1));
}

function leave(destination, ...message) {
  isBusy = true;
  remember("toast", message);
  if (destination && new URL(destination, location).href !== location.href) location.assign(destination);
  else location.reload();
}

// Returns the new decisions' ids, or throws the server's reason.
async function send(decision) {
  isBusy = true;
  try {
    const response = await fetch("/decide", {
      method: "POST", headers: { "X-Tieout-Token": document.body.dataset.token }, body: JSON.stringify(decision),
    }).catch(() => Promise.reject(new Error("Nothing was recorded: the app does not answer. Is tieout serve still running?")));
    if (response.ok) return (await response.json()).decisions;
    throw Object.assign(new Error(await response.text()), { isStale: response.status === 409 });
  } catch (error) {
    isBusy = false;
    if (error.isStale) leave(null, error.message, { isError: true });
    throw error;
  }
}

async function decide(ruling, marks, { correction, what, destination }) {
  const subjects = Object.keys(marks);
  const typed = byId("reason").value.trim();
  const reason = typed || `${what ?? DONE[ruling].replace(/ of$/, "")} in the review app.`;
  const decisions = await send({ ruling, marks, correction, reason });
  const named = subjects.length === 1 ? subjects[0] : `${subjects.length} subjects`;
  if (typed) remember("reasons", [...new Set([typed, ...recall("reasons", [])])].slice(0, 10));
  remember("done", [...recall("done", []), { decisions, named, place: location.href }].slice(-50));
  return () => leave(destination, `${DONE[ruling]} ${named}.`, { canUndo: true });
}

const withdraw = (decisions) => send({ ruling: "withdraw", decisions, reason: "Taken back in the review app." });

async function undo() {
  const done = recall("done", []);
  const last = done.pop();
  if (!last) return toast("This tab has no decision to undo. Decisions lists them all.");
  remember("done", done);
  await withdraw(last.decisions);
  leave(last.place, `Undid the decision on ${last.named}.`);
}

// Several subjects at once

const ticked = () => all("[data-mark]:checked");

function showBulk() {
  const boxes = ticked();
  byId("bulk").hidden = !boxes.length;
  byId("bulk").firstElementChild.textContent = `${boxes.length} ticked`;
  const arePages = boxes.every((box) => "pages" in box.dataset);
  for (const button of all("button", byId("bulk"))) button.hidden = "pages" in button.dataset !== arePages;
}

if (byId("bulk")) {
  keys.x = () => document.activeElement.closest("li")?.querySelector("[data-mark]").click();
  keys["*"] = () => (document.activeElement.closest("[data-group]") ?? document).querySelector(".all")?.click();
  addEventListener("change", ({ target }) => {
    if (target.matches(".all")) for (const box of all("[data-mark]", target.closest("[data-group]"))) box.checked = target.checked;
    showBulk();
  });
  // A browser would tick the same places again after a reload, although other subjects may be there.
  for (const box of all("[data-group] input")) box.autocomplete = "off";
}

addEventListener("click", async ({ target }) => {
  const { ruling, withdraw: withdrawn } = target.closest("button")?.dataset ?? {};
  if (isBusy) return;
  try {
    if (target.closest("#undo")) await undo();
    else if (withdrawn) await withdraw([withdrawn]).then(() => leave(null, "Withdrawn."));
    else if (ruling) {
      const marks = shownSubject ? [[shownSubject.id, shownSubject.mark]] : ticked().map((box) => [box.value, box.dataset.mark]);
      (await decide(ruling, Object.fromEntries(marks), { destination: shownSubject?.afterwards }))();
    }
  } catch (error) {
    toast(error.message, { isError: true });
  }
});

// Following

function showState({ queue_count: queued, waiting_count: waiting, error }) {
  byId("queue-count").textContent = queued.toLocaleString("en");
  const text = error ? `Decisions are kept, but could not be published: ${error}`
    : waiting ? `Checking ${waiting} ${waiting === 1 ? "decision" : "decisions"}…` : "";
  if (byId("activity").textContent !== text) byId("activity").textContent = text;
  byId("activity").classList.toggle("error", !!error);
}

async function follow() {
  try {
    if (document.hidden || isBusy) return;
    const state = await (await fetch(`/state?${new URLSearchParams({ id: shownSubject?.id ?? "" })}`)).json();
    showState(state);
    const hasChanged = state.app !== shownState.app || (shownSubject ? state.mark !== shownSubject.mark : state.version !== shownState.version);
    const isAtWork = isBusy || isTyping() || ticked().length || byId("correction")?.hidden === false;
    if (hasChanged && !isAtWork) leave(null, ...(shownSubject && !shownSubject.isWaiting ? ["This subject has changed."] : []));
  } catch {
    byId("activity").textContent = "The app does not answer.";
  } finally {
    setTimeout(follow, POLL_MS);
  }
}

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
byId("reasons")?.append(...recall("reasons", []).map((reason) => html("option", { value: reason })));
if (recall("toast", []).length) toast(...recall("toast"));
remember("toast", []);
showState(shownState);
setTimeout(follow, POLL_MS);
