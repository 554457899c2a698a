"use strict";
// Text from documents reaches the page only as text nodes and attribute values, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const { queue, findings, repairs, statuses, cycles, spend, votes = [], quarters = [] } = data;
const BATCH = 25;
const FINDINGS_PER_CARD = 3;

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const compact = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
const dollars = (value) => `$${value.toFixed(value > 0 && value < 1 ? 4 : 2)}`;
const cost = (known, hasUnpriced) => (!hasUnpriced ? dollars(known ?? 0) : known ? `${dollars(known)} + unknown` : "unknown");
const percent = (share) => `${(100 * (share < 1 ? Math.min(share, 0.999) : share)).toFixed(1)}%`;
const words = (name) => name.replaceAll("_", " ");
const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);
const quoted = (text) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
const groups = (rows, key) => Map.groupBy(rows, key);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const tag = (name) => name && html("span", { class: `tag ${name}` }, words(name));
const note = (...text) => html("p", { class: "note" }, ...text);
const legend = (entries) => html("div", { class: "legend" }, entries.map(([tone, text]) => html("span", { class: tone }, text)));
const bar = (parts) =>
  html("div", { class: "bar" }, parts.map(([tone, size]) => size > 0 && html("i", { class: tone, style: `flex:${size}` })));
const table = (names, lines) =>
  html("div", { class: "card scroll" }, html("table", {},
    html("tr", {}, names.map((name) => html("th", {}, name))),
    lines.map((line) => html("tr", {}, line.map((cell) => html("td", {}, cell))))));

// Draws a few items, and more whenever the returned button is pressed or, if `onScroll`, comes near.
function lazily(parent, items, draw, { first = BATCH, onScroll = true } = {}) {
  let shown = 0;
  const more = html("button", { class: "more", click: () => next(BATCH) });
  const watcher = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && next(BATCH), { rootMargin: "600px" });
  function next(size) {
    parent.append(...items.slice(shown, shown + size).flatMap((item, at) => draw(item, items[shown + at - 1])));
    shown += size;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(Math.max(0, items.length - shown))} left)`;
    watcher.disconnect();
    if (onScroll && !more.hidden) watcher.observe(more);
  }
  next(first);
  return more;
}

function list(items, draw, options) {
  const parent = html("div");
  return html("div", {}, parent, lazily(parent, items, draw, options));
}

// Evidence

const pageChecks = new Set((data.page_checks ?? []).map((row) => row.check_name));
const findingsOf = groups(findings, (row) => row.subject);
const repairedOf = groups(data.repaired_findings ?? [], (row) => row.subject);
const stateOf = (row) => (row.explanation ? "explained" : row.is_confirmed ? "confirmed" : row.severity);

function drawPage({ picture: { file, width, height }, box, page }, top = 0, bottom = height) {
  return svg("svg", { viewBox: `0 ${top} ${width} ${bottom - top}`, role: "img", "aria-label": `Page ${page}` },
    svg("image", { href: file, width, height }),
    box && svg("rect", { class: "mark", x: box[0] - 3, y: box[1] - 1.5, width: box[2] - box[0] + 6, height: box[3] - box[1] + 3, rx: 2 }));
}

function openPage(finding) {
  const sheet = byId("sheet");
  sheet.replaceChildren(html("button", { class: "close" }, "Close"), note(`${finding.source_path}, page ${finding.page}`), drawPage(finding));
  sheet.showModal();
  sheet.querySelector(".mark")?.scrollIntoView({ block: "center", inline: "center" });
}

function crop(finding) {
  const { picture, box } = finding;
  if (!picture?.file) return null;
  const band = box ? [Math.max(0, box[1] - 48), Math.min(picture.height, box[3] + 36)] : [];
  const attributes = { class: box ? "crop" : "thumbnail", title: "Show the whole page", click: () => openPage(finding) };
  const frame = html("button", attributes, drawPage(finding, ...band));
  if (box) frame.firstChild.style.minWidth = `${picture.width * 1.1}px`;
  // A crop too wide to read scrolls sideways: start where the mark is.
  if (box) requestAnimationFrame(() => {
    const [left, right] = [box[0], box[2]].map((x) => (x / picture.width) * frame.scrollWidth);
    frame.scrollLeft = Math.min(left - 16, right + 32 - frame.clientWidth);
  });
  return html("figure", {}, frame);
}

function drawFinding(finding, isRepaired) {
  const { found, expected, path, line, source_path: source, page, picture } = finding;
  const isTie = pageChecks.has(finding.check_name);
  const names = !isTie ? ["Found", "Expected"] : isRepaired ? ["Before: extracted", "After: as printed"] : ["Extracted", "Printed"];
  const value = (name, text, tone) => text !== null && html("div", { class: tone }, html("dt", {}, name), html("dd", {}, text));
  return html("div", { class: "finding" },
    html("div", {},
      html("div", { class: "head" }, tag(stateOf(finding)), html("code", { class: "note" }, finding.check_name)),
      html("p", {}, finding.message),
      (found ?? expected) !== null && html("dl", {}, value(names[0], found, "extracted"), value(names[1], expected, isTie ? "printed" : "")),
      finding.explanation && html("p", {}, finding.explanation),
      path && path !== source && note(path, line && `, line ${line}`),
      source && note(source, page && `, page ${page}`),
      picture?.failure && note(`No picture of this source: ${picture.failure}.`)),
    crop(finding));
}

const breakable = (subject) => subject.split(/(?<=\/)/).map((part) => [part, html("wbr")]);
const card = (subject, tags, ...body) =>
  html("article", { class: "card" }, html("div", { class: "head" }, html("h3", {}, breakable(subject)), tags), ...body);
const evidence = (rows = [], isRepaired = false) =>
  list(rows, (row) => drawFinding(row, isRepaired), { first: FINDINGS_PER_CARD, onScroll: false });

// Views

const causeOf = (row) => `${row.domain}: ${words(row.diagnosis)}`;

function drawQueue(rows) {
  const causes = groups(rows, causeOf);
  const chip = ([cause, members]) => html("button",
    { class: `cause ${members.some((row) => row.status === "flagged") ? "flagged" : "warn"}`, click: () => choose("Cause", cause) },
    html("b", {}, number(members.length)), cause);
  const draw = (row, previous) => {
    // The finding that the triage quotes comes first, and is not said twice.
    const isQuoted = (finding) => row.details.includes(finding.message) || finding.message.includes(row.details);
    const own = (findingsOf.get(row.subject) ?? []).toSorted((a, b) => isQuoted(b) - isQuoted(a));
    const advice = own.reduce(
      (text, { message }) => (message.includes(text) ? "" : text.replace(message, "").replace(/^[.\s]+/, "")), row.details);
    const isFirst = !previous || causeOf(previous) !== causeOf(row);
    const item = card(row.subject, tag(row.status), advice && html("p", {}, advice), evidence(own),
      note("Next: ", html("code", {}, `tieout explain ${quoted(row.subject)}`)));
    return isFirst ? [html("h2", {}, `${causeOf(row)} (${number(causes.get(causeOf(row)).length)})`), item] : item;
  };
  return [causes.size > 1 && html("div", { class: "causes" }, [...causes].map(chip)), list(rows, draw)];
}

const drawFindings = (rows) =>
  list([...groups(rows, (row) => row.subject)], ([subject, own]) => card(subject, tag(own[0].status), evidence(own)));

const hasMark = (row) => repairedOf.get(row.subject)?.some((finding) => finding.box) ?? false;
const drawRepairs = (rows) => list(rows.toSorted((a, b) => hasMark(b) - hasMark(a)), (row) =>
  card(row.subject, [tag(row.delivered_status), "→", tag(row.status), html("small", {}, `by ${row.extractors}`)],
    !repairedOf.has(row.subject) && html("p", {}, row.reason),
    evidence(repairedOf.get(row.subject), row.status === "repaired")));

const VOTES = {
  verified: ["✓", "agrees, and matches its page"], repaired: ["R", "agrees after repair"], accepted: ["A", "agrees, with an accepted error"],
  consistent: ["·", "agrees, with no page to confirm it"], unverified: ["?", "unverified"],
  alternative: ["≠", "has another established layout"], outlier: ["✕", "differs, or is flagged"],
};

function drawVotes(rows) {
  const manuals = [...new Set(rows.flatMap((row) => row.ballots.map((ballot) => ballot.manual)))].sort();
  const detail = html("p", { id: "ballot", "aria-live": "polite" }, "Choose a cell to see that manual's vote.");
  const cell = (ballot) => {
    const kind = ballot.role === "source" ? ballot.status : ballot.role;
    const text = `${ballot.subject} ${VOTES[kind][1]}${ballot.discrepancy ? `: ${ballot.discrepancy}` : "."}`;
    return html("button", { class: `vote ${kind}`, title: text, "aria-label": text, click: () => (detail.textContent = text) }, VOTES[kind][0]);
  };
  const draw = (row) => {
    const ballots = new Map(row.ballots.map((ballot) => [ballot.manual, ballot]));
    return html("tr", {},
      html("th", { title: words(row.status) }, row.message, html("small", {}, row.variant && ` ${row.variant}`, row.version ? ` v${row.version}` : "")),
      html("td", {}, `${row.agreement_count}/${row.total_count}`),
      manuals.map((manual) => html("td", {}, ballots.has(manual) && cell(ballots.get(manual)))));
  };
  const body = html("tbody");
  const head = html("tr", {}, html("th", {}, "Message"), html("th", {}, "Agree"), manuals.map((name) => html("th", { title: name }, html("span", {}, name))));
  return [
    html("p", {}, legend(Object.entries(VOTES).map(([kind, [sign, text]]) => [kind, `${sign} ${text}`]))), detail,
    html("div", { class: "card grid" }, html("table", {}, html("thead", {}, head), body), lazily(body, rows, draw, { first: 50 })),
  ];
}

function drawChart({ title, currency, points }) {
  const [width, height] = [260, 70];
  const place = (point) => point.fiscal_year * 4 + point.quarter;
  const name = (point) => `FY${point.fiscal_year} Q${point.quarter}`;
  const [first, last] = [points[0], points.at(-1)];
  const amounts = points.map((point) => point.amount);
  const [low, high] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
  const y = (amount) => 2 + ((high - amount) / (high - low || 1)) * height;
  const step = width / (place(last) - place(first) + 1);
  const thickness = Math.min(step * 0.8, 36);
  const column = (point) => svg("rect", {
    class: `${point.status} ${point.method.startsWith("direct") ? "" : "derived"}`,
    x: (place(point) - place(first) + 0.5) * step - thickness / 2, width: thickness,
    y: Math.min(y(point.amount), y(0)), height: Math.max(1, Math.abs(y(point.amount) - y(0))),
  }, svg("title", {}, `${name(point)}: ${number(point.amount)} (${words(point.method)}, ${point.status}) ${point.note ?? ""}`));
  return html("figure", {},
    html("figcaption", {}, html("b", {}, title), `latest ${compact(last.amount)} ${currency ?? ""}`),
    svg("svg", { viewBox: `0 0 ${width} ${height + 18}`, role: "img", "aria-label": `${title} by quarter` },
      points.map(column), svg("line", { x2: width, y1: y(0), y2: y(0) }),
      first !== last && svg("text", { y: height + 15 }, name(first)),
      svg("text", { x: width, y: height + 15, "text-anchor": "end" }, name(last))));
}

const drawQuarters = (rows) => [
  html("p", {}, legend([...new Set(rows.flatMap((row) => row.points.map((point) => point.status)))].map((name) => [name, name]))),
  note("A pale bar is worked out from longer periods. A gap is a quarter with no figure."),
  list([...groups(rows, (row) => `${row.ticker} ${row.scope}`)], ([name, own]) => card(name, [], html("div", { class: "charts" }, own.map(drawChart)))),
];

const drawRuns = () => [
  html("h2", {}, "Pass rate by cycle"),
  note("The share of subjects that are not flagged. Passing is not the same as verified."),
  table(["Step", "Pass rate", "Flagged", "Attempts", "Spend", ""], cycles.map((row) => {
    const flagged = row.subject_count - row.passing_count;
    return [
      row.name, percent(row.passing_count / row.subject_count), number(flagged),
      row.attempt_count && number(row.attempt_count), row.attempt_count && cost(row.cost_usd, row.has_unpriced),
      bar([["verified", row.passing_count], ["flagged", flagged]]),
    ];
  })),
  html("h2", {}, `Spend: ${dollars(sum(spend, "cost_usd"))}`),
  sum(spend, "unpriced_count") > 0 && note(`Not in this total: ${number(sum(spend, "unpriced_count"))} attempts at an unknown price.`),
  spend.length === 0 ? note("The ledger holds no attempt.") : table(
    ["Extractor", "Spend", "Attempts", "Used", "Failed", "Tokens in", "Tokens out"],
    spend.map((row) => [row.extractor, cost(row.cost_usd, row.unpriced_count > 0),
      ...[row.attempt_count, row.used_count, row.failed_count, row.input_tokens, row.output_tokens].map(number)])),
];

// Tabs, filters and search

const Domain = (row) => row.domain;
const views = {
  queue: { title: "Needs a person", rows: queue, draw: drawQueue, filters: { Domain, Cause: causeOf }, more: (row) => findingsOf.get(row.subject) },
  findings: { title: "Findings", rows: findings, draw: drawFindings, filters: { Domain, State: stateOf, Check: (row) => row.check_name } },
  repairs: { title: "Repairs", rows: repairs, draw: drawRepairs, filters: { Domain, By: (row) => row.extractors }, more: (row) => repairedOf.get(row.subject) },
  ...(votes.length && { votes: { title: "Votes", rows: votes, draw: drawVotes, filters: { Status: (row) => words(row.status) }, more: (row) => row.ballots } }),
  ...(quarters.length && { quarters: { title: "Quarters", rows: quarters, draw: drawQuarters, filters: { Scope: (row) => row.scope, Figure: (row) => row.title } } }),
  runs: { title: "Cycles and spend", draw: drawRuns, filters: {} },
};
let view;

const searchTexts = new WeakMap();
function searchText(row) {
  if (!searchTexts.has(row)) {
    const values = [row, ...(view.more?.(row) ?? [])].flatMap(Object.values);
    searchTexts.set(row, values.filter((value) => typeof value === "string").join("\n").toLowerCase());
  }
  return searchTexts.get(row);
}

function choose(name, value) {
  byId("choices").querySelector(`[name=${name}]`).value = value;
  refresh();
}

function refresh() {
  const terms = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = [...byId("choices").children].filter((select) => select.value);
  const rows = view.rows?.filter((row) =>
    chosen.every((select) => view.filters[select.name](row) === select.value) && terms.every((term) => searchText(row).includes(term)));
  byId("count").value = rows ? `${number(rows.length)} of ${number(view.rows.length)}` : "";
  const content = rows?.length === 0 ? html("p", { class: "empty" }, view.rows.length ? "Nothing matches." : "Nothing here.") : view.draw(rows);
  byId("view").replaceChildren(html("div", {}, content));
}

function showTab() {
  const name = Object.keys(views).find((key) => `#${key}` === location.hash) ?? "queue";
  view = views[name];
  byId("tabs").replaceChildren(...Object.entries(views).map(([key, { title, rows }]) =>
    html("a", { href: `#${key}`, ...(key === name && { "aria-current": "page" }) }, title, rows && html("small", {}, number(rows.length)))));
  byId("choices").replaceChildren(...Object.entries(view.filters).map(([label, key]) =>
    html("select", { name: label, "aria-label": label, change: refresh },
      html("option", { value: "" }, `${label}: all`),
      [...groups(view.rows, key)].map(([value, own]) => html("option", { value }, `${value} (${number(own.length)})`)))));
  byId("filters").hidden = !view.rows;
  refresh();
}

const repairable = sum(statuses, "repairable_count");
byId("about").textContent = `${data.project} · ${data.written}`;
byId("headline").textContent = queue.length
  ? `${number(queue.length)} of ${number(sum(statuses, "subject_count"))} subjects ${queue.length === 1 ? "needs" : "need"} a person`
  : statuses.length ? `Nothing needs a person${repairable ? " yet" : ""}` : "This project has no subjects yet";
if (repairable) byId("headline").after(html("p", {}, html("code", {}, "tieout run"), ` can try to repair ${number(repairable)} unattended.`));
byId("statuses").append(...[...groups(statuses, Domain)].map(([domain, own]) =>
  html("div", {}, html("b", {}, domain), bar(own.map((row) => [row.status, row.subject_count])),
    legend(own.map((row) => [row.status, `${number(row.subject_count)} ${row.status}`])))));
byId("search").addEventListener("input", refresh);
byId("sheet").addEventListener("click", () => byId("sheet").close());
addEventListener("hashchange", showTab);
showTab();
