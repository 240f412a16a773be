// Connects the page's controls to the session.

import { enqueue } from "./actions.js";
import * as api from "./api.js";
import { hold, unsentText } from "./composer.js";
import { byId, element } from "./dom.js";
import { clearNotices } from "./notices.js";
import { Session } from "./session.js";
import { fillSettings } from "./settings.js";
import { recall, remember } from "./storage.js";
import { Transcript } from "./transcript.js";

/** For what the person does, which puts earlier notices out of date. */
function act(...actions) {
  clearNotices();
  actions.forEach(enqueue);
}

function connectConversation(session, info) {
  const send = (text) => {
    hold(text);
    act(() => session.type(text));
  };
  byId("talk").onclick = () => act(() => (session.talking ? session.hangUp() : session.talk()));
  byId("text").maxLength = info.limits.characters;
  byId("text").value ||= recall("text") ?? "";
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    send(byId("text").value);
    byId("text").value = "";
  };
  for (const example of info.examples) {
    const onclick = () => {
      byId("talk").focus(); // The examples are about to go.
      send(example);
    };
    byId("examples").append(element("button", { type: "button", onclick }, example));
  }
  addEventListener("pagehide", () => remember("text", unsentText()));
}

function connectSettings(session, transcript) {
  byId("new-call").onclick = byId("manager").onchange = () => act(() => session.startAgain());
  for (const id of ["noise-level", "noise-kind", "aloud"]) byId(id).onchange = () => session.applySettings();
  byId("compare").onchange = () => transcript.redraw();
  byId("lesson").onclick = () => act(() => session.playLesson());
  byId("clear").onclick = () => act(() => session.clearEarlierCalls());
}

function connectFiles(session) {
  const upload = (files) => act(...[...files].map((file) => () => session.upload(file)));
  byId("choose-file").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    upload(target.files);
    target.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") upload(event.dataTransfer.files);
    });
  }
}

async function connectRecordings(session) {
  const menu = byId("recordings");
  const addNew = async () => {
    const listed = new Set([...menu.options].map((option) => option.value));
    const { recordings } = await api.recordings();
    menu.append(...recordings.filter((name) => !listed.has(name)).map((name) => new Option(name, name)));
    menu.hidden = menu.length === 1;
  };
  menu.onchange = () => {
    const name = menu.value;
    menu.value = "";
    byId("next").focus(); // The arrow keys now step through its turns, and not through the menu.
    act(() => session.openRecording(name));
  };
  byId("listen").onclick = () => act(() => session.listen());
  byId("new-call").addEventListener("click", () => enqueue(addNew));
  await addNew();
}

byId("composer").onsubmit = (event) => event.preventDefault(); // Text that comes too early stays in the box.

enqueue(async () => {
  history.replaceState(null, "", location.pathname); // The token is in a cookie now.
  const info = await api.info();
  fillSettings(info);
  const transcript = new Transcript();
  const session = new Session(info, transcript);
  connectConversation(session, info);
  connectSettings(session, transcript);
  connectFiles(session);
  await session.resume();
  await connectRecordings(session);
});
