// A subject's page. The server says which stage they have come to, so a reload loses nothing.

import { makeCall } from "./call.js";
import { checkHeadphones, checkMicrophone } from "./checks.js";
import { byId } from "./dom.js";
import { post, query, request } from "./http.js";
import { identity, invitation, ownLink, remember } from "./identity.js";
import { guarded } from "./notice.js";
import { readAnswers, showQuestions } from "./questions.js";
import { Speaker } from "./speaker.js";

const speaker = new Speaker();
let session = null;

const own = (path) => `${path}?${query({ key: identity.key, task: session?.task ?? null })}`;

function showSection(name) {
  if (!byId(name).hidden) return;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== name;
  scrollTo(0, 0);
  byId(name).querySelector("h1").focus({ preventScroll: true });
}

function show(latest) {
  session = latest;
  const fields = { ...session, title: `Task ${session.task} of ${session.tasks}` };
  for (const place of document.querySelectorAll("[data-field]")) place.textContent = fields[place.dataset.field] ?? "";
  byId("own-link").href = ownLink();
  document.querySelector("footer").hidden = session.stage === "deleted";
  if (session.stage === "deleted") remember({ key: null, speechPower: null });
  if (session.stage === "questions") showQuestions(session);
  if (session.stage === "call" && !identity.speechPower) checkSound();
  else showSection(session.stage);
}

async function checkSound() {
  showSection("headphones");
  await checkHeadphones(speaker, identity.key);
  showSection("microphone");
  remember({ speechPower: await checkMicrophone(speaker) });
  show(session);
}

const refresh = async () => show(await request(own("session")));

/** After a failure the server may be further on than this page, since a reply can be lost on its way. */
async function step(work) {
  const before = session;
  try {
    await work();
  } catch (error) {
    await refresh().catch(() => {});
    if (session.stage === before.stage && session.task === before.task) throw error;
  }
}

async function welcome() {
  const { consent, away_minutes } = await request(`consent?${query({ invitation })}`);
  byId("consent-text").textContent = consent;
  byId("away").textContent = away_minutes;
  showSection("consent");
}

byId("agree").onclick = guarded(async () => {
  if (!identity.key) remember(await post(`consent?${query({ invitation })}`, {}));
  await refresh();
});

byId("dial").onclick = guarded(() =>
  step(async () => {
    await makeCall(speaker, { key: identity.key, task: session.task, speech_power: identity.speechPower });
    await refresh();
  }),
);

byId("answers").onsubmit = guarded(() => step(async () => show(await post(own("answers"), readAnswers()))));

byId("withdraw").onclick = guarded(async () => {
  if (confirm("Delete all your recordings and answers? This can't be undone.")) {
    show(await request(own("session"), { method: "DELETE" }));
  }
});

const start = guarded(async () => {
  byId("retry").hidden = true;
  await (identity.key ? refresh() : welcome()).catch((error) => {
    byId("retry").hidden = error.status === 401;
    throw error;
  });
});
byId("retry").onclick = start;
start();
