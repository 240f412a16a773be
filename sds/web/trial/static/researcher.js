// The researcher's page: each subject's progress, kept up to date.

import { byId, element } from "./dom.js";
import { query, request } from "./http.js";
import { guarded, showNotice } from "./notice.js";
import { closeCallOf, openCall } from "./transcribing.js";

const EVERY_MS = 5000;
const keyed = (path) => `${path}?${query({ key: new URLSearchParams(location.search).get("key") })}`;
let shown = "";
let stale = false;

const button = (label, ariaLabel, work) => element("button", { ariaLabel, onclick: guarded(work) }, label);

function deleteButton(id) {
  return button("Delete", `Delete ${id}`, async () => {
    if (!confirm(`Delete all of ${id}'s data, and the trial's report? This can't be undone.`)) return;
    show(await request(keyed(`subjects/${id}`), { method: "DELETE" }));
    closeCallOf(id);
  });
}

function subjectItem({ id, seat, status, key, code, fault, tasks, called = 0, answered, turns, transcribed }) {
  const calls = Array.from({ length: called }, (_, index) =>
    button(`${index + 1}`, `Transcribe call ${index + 1} of ${id}`, () => openCall(id, index + 1, keyed, refresh)),
  );
  const figures = fault ?? `${answered} of ${tasks} tasks done, ${transcribed} of ${turns} turns transcribed`;
  const link = element("a", { href: `./?${query({ key })}` }, "their link");
  return element(
    "li",
    {},
    element("p", {}, element("b", {}, id), `, seat ${seat}: ${status}`, code ? `, code ${code}` : "", " (", link, ")"),
    element("p", { className: fault ? "fault" : "hint" }, figures),
    element("div", { className: "actions" }, called ? "Calls" : "", ...calls, deleteButton(id)),
  );
}

function unseatedItem(id) {
  const text = element("p", {}, element("b", {}, id), ": abandoned, and left out of the report");
  return element("li", {}, text, element("div", { className: "actions" }, deleteButton(id)));
}

function show({ name, invitation, seats, gigabytes, disk_full, subjects, unseated }) {
  const count = (status) => subjects.filter((subject) => subject.status === status).length;
  byId("name").textContent = `Trial: ${name}`;
  byId("invitation").href = `./?${query({ invitation })}`;
  byId("summary").textContent =
    `${count("finished")} of ${seats} subjects have finished. Under way: ${count("under way") + count("calling")}. ` +
    `Away: ${count("away")}. Disk: ${gigabytes.used.toFixed(2)} of ${gigabytes.most} GB.` +
    (disk_full ? " No call can begin: raise --max-disk, or make room on the disk." : "");
  const latest = JSON.stringify([subjects, unseated]);
  if (latest !== shown) byId("subjects").replaceChildren(...subjects.map(subjectItem), ...unseated.map(unseatedItem));
  shown = latest;
}

async function refresh() {
  try {
    show(await request(keyed("subjects")));
    if (stale) showNotice("");
    stale = false;
  } catch (error) {
    if (!stale) showNotice(error.message);
    stale = true;
  }
}

async function keepUp() {
  await refresh();
  setTimeout(keepUp, EVERY_MS);
}
keepUp();
