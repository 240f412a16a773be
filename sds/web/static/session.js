// The call in progress. Typed, spoken and uploaded turns all go into the one dialogue.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { Line } from "./line.js";
import { chosenManager, chosenNoise } from "./settings.js";
import { Speaker } from "./speaker.js";
import { Transcript } from "./transcript.js";

export function showNotice(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

export class Session {
  #info;
  #transcript;
  #speaker = new Speaker();
  #call = null; // Its id, until it has ended.
  #line = null; // While the microphone is open.
  #recording = null; // The name of the recorded call on show.

  constructor(info) {
    this.#info = info;
    this.#transcript = new Transcript(info.venues);
  }

  async newCall() {
    this.leave();
    const { call, ...greeting } = await api.openCall(chosenManager());
    this.#call = call;
    this.#show(null, chosenManager(), [greeting]);
  }

  leave() {
    this.hangUp();
    if (this.#call) api.closeCall(this.#call);
    this.#call = null;
  }

  get talking() {
    return this.#line !== null;
  }

  async talk() {
    if (!this.#call || (this.#info.recording && this.#transcript.hasBegun)) await this.newCall();
    this.#speaker.stop();
    this.#line = new Line(this.#speaker, (message) => this.#receive(message));
    this.#showState("Waiting for the microphone…");
    this.#line.open({ call: this.#call, ...chosenNoise() }).catch((error) => {
      showNotice(`${error.message} You can still type.`);
      this.hangUp();
    });
  }

  hangUp() {
    this.#speaker.stop();
    return this.#line?.hangUp();
  }

  async type(text) {
    if (this.#line) return this.#line.send({ type: "text", text });
    const noise = chosenNoise();
    await this.#send(text, async (speak) => {
      const turn = await api.sendText(this.#call, { text, speak, ...noise });
      return [{ ...turn, typed: text, inNoise: noise.snr !== null }];
    });
  }

  async upload(file) {
    const most = this.#info.limits.file_bytes;
    if (file.size > most) throw new Error(`${file.name} is over ${most / 1e6} MB. Use a shorter recording.`);
    await this.hangUp();
    await this.#send(`Listening to ${file.name}…`, async (speak) => {
      return (await api.sendFile(this.#call, file, { speak, ...chosenNoise() })).turns;
    });
  }

  changeNoise() {
    this.#line?.send({ type: "noise", ...chosenNoise() });
    this.#showState();
  }

  async openRecording(name) {
    const { manager, turns } = await api.recording(name);
    this.leave();
    this.#show(name, manager, turns);
  }

  async listen() {
    this.#speaker.playBase64((await api.recordedSpeech(this.#recording, this.#transcript.selected)).speech);
  }

  async #send(meanwhile, request) {
    if (!this.#call) await this.newCall();
    this.#speaker.stop();
    this.#transcript.showPartial(meanwhile);
    try {
      for (const turn of await request(byId("aloud").checked)) this.#add(turn);
    } catch (error) {
      if (error.status === 404) this.#call = null;
      throw error;
    } finally {
      this.#transcript.showPartial("");
      this.#showState();
    }
  }

  #add({ speech, ...turn }) {
    this.#transcript.add(turn);
    if (speech) this.#speaker.playBase64(speech);
    if (turn.ended) this.#call = null;
  }

  #receive(message) {
    switch (message.type) {
      case "level":
        return byId("talk").style.setProperty("--level", message.level);
      case "ready":
        return this.#showState();
      case "partial":
        return this.#transcript.showPartial(message.words);
      case "turn":
        return this.#transcript.add(message);
      case "reply_ended":
        return this.#transcript.endReply(message);
      case "error":
        if (message.status !== 503) this.#call = null;
        return showNotice(message.error);
      case "ended":
        this.#call = null;
        return;
      case "closed":
        this.#line = null;
        this.#transcript.showPartial("");
        return this.#showState();
    }
  }

  #show(recording, manager, turns) {
    this.#recording = recording;
    byId("recordings").value = recording ?? "";
    byId("listen").hidden = !recording;
    this.#transcript.reset(manager, turns);
    this.#showState();
  }

  #showState(status = this.#status()) {
    Object.assign(byId("talk"), { textContent: this.#line ? "Stop" : "Talk", ariaPressed: this.talking });
    const recorded = this.#info.recording && !this.#recording ? " Voice calls are recorded." : "";
    byId("status").textContent = status + recorded;
  }

  #status() {
    if (this.#line) return "Listening. Interrupt whenever you like.";
    if (this.#recording) return "A recorded call. Step through it with the arrow keys.";
    if (!this.#call) return "The call has ended. Talk or type to start another.";
    if (chosenNoise().snr !== null) return "What you type is spoken into the noise, and recognised.";
    return "Add noise to see the system doubt what it hears.";
  }
}
