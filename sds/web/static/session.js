// The call in progress. Typed, spoken and uploaded turns all go into the one dialogue.

import { enqueue } from "./actions.js";
import * as api from "./api.js";
import { giveBack, release } from "./composer.js";
import { byId } from "./dom.js";
import { showNotice } from "./notices.js";
import { chosenManager, chosenNoise, wantsSpeech } from "./settings.js";
import { Speaker } from "./speaker.js";
import { VoiceCall } from "./voice.js";

const GONE = 404;

export class Session {
  #info;
  #transcript;
  #speaker = new Speaker();
  #voice = null; // While the microphone is open, or is being asked for.

  constructor(info, transcript) {
    this.#info = info;
    this.#transcript = transcript;
    transcript.onSelect = () => this.#showState();
    addEventListener("pagehide", () => this.hangUp());
  }

  /** The call that is open on the server, if any. Only that one has an id. */
  get #call() {
    return this.#transcript.calls.find((call) => call.id);
  }

  get talking() {
    return this.#voice !== null;
  }

  /** After a reload, go on with the call. */
  async resume() {
    await this.#catchUp();
    if (!this.#transcript.calls.length) await this.#newCall();
    this.#showState();
  }

  async startAgain() {
    const wasTalking = this.talking;
    await this.hangUp();
    await this.#newCall();
    if (wasTalking) this.talk();
  }

  talk() {
    this.#speaker.stop();
    const voice = (this.#voice = new VoiceCall(this.#speaker, (message) => this.#receive(message)));
    this.#showState();
    // Typing goes on while the browser asks for permission, so only the connection waits its turn.
    voice.openMicrophone().then(() => enqueue(() => this.#connect(voice)));
  }

  hangUp() {
    this.#speaker.stop();
    return this.#voice?.hangUp();
  }

  async type(text) {
    if (this.#voice?.connected) {
      this.#transcript.showPartial(text);
      return this.#voice.type(text);
    }
    try {
      await this.#send(text, async (id, fields) => [await api.sendText(id, { text, ...fields })]);
      release(text);
    } catch (error) {
      giveBack([text]);
      throw error;
    }
  }

  async upload(file) {
    try {
      const most = this.#info.limits.file_bytes;
      if (file.size > most) throw new Error(`The file is over ${most / 1e6} MB. Use a shorter recording.`);
      await this.hangUp();
      await this.#send(
        `Listening to ${file.name}…`,
        async (id, fields) => (await api.sendFile(id, file, fields)).turns,
      );
    } catch (error) {
      throw new Error(`${file.name}: ${error.message}`);
    }
  }

  async playLesson() {
    await this.hangUp();
    await this.#newCall();
    for (const turn of (await api.playLesson(this.#call.id)).turns) this.#add(this.#call, turn);
    this.#transcript.note(this.#call, "The N-best lists of turns 1 and 2 are made up, with the truth second in each.");
  }

  applySettings() {
    if (!wantsSpeech()) this.#speaker.stop();
    this.#voice?.applySettings();
    this.#showState();
  }

  async openRecording(name) {
    const { manager, began, turns } = await api.recording(name);
    if (!turns.length) throw new Error(`The recording ${name} stopped before its first turn.`);
    await this.hangUp();
    this.#transcript.remove((call) => call.recording === name);
    this.#transcript.begin({ recording: name, manager, began, turns });
  }

  async listen() {
    const { call, index } = this.#transcript.selected;
    this.#speaker.playBase64((await api.recordedSpeech(call.recording, index)).speech);
  }

  clearEarlierCalls() {
    const kept = this.#call ?? this.#transcript.calls.at(-1);
    this.#transcript.remove((call) => call !== kept);
  }

  async #newCall() {
    const [old, manager] = [this.#call, chosenManager()];
    const { call: id, ...greeting } = await api.openCall(manager);
    if (old) {
      api.closeCall(old.id);
      this.#transcript.end(old);
    }
    this.#transcript.begin({ id, manager, rival: this.#info.rivals[manager], turns: [greeting] });
  }

  /** While the page was away or idle, a reply may have been missed, or the server may have let the call go. */
  async #catchUp() {
    const call = this.#call;
    if (!call) return;
    try {
      const last = await api.lastTurn(call.id);
      if (last.turn > call.turns.at(-1).turn) this.#add(call, last);
    } catch (error) {
      if (error.status !== GONE) throw error;
      const minutes = Math.round(this.#info.limits.idle_seconds / 60);
      const causes = `it was restarted, or the call was left for ${minutes} minutes or reached a limit`;
      this.#transcript.note(call, `The server no longer has this call: ${causes}.`);
      this.#transcript.end(call);
    }
  }

  async #openCall() {
    await this.#catchUp();
    if (this.#call?.manager !== chosenManager()) await this.#newCall();
    return this.#call;
  }

  async #connect(voice) {
    if (voice !== this.#voice) return;
    try {
      if (this.#info.recording && this.#call?.turns.length > 1) {
        this.#transcript.note(this.#call, "Voice calls are recorded from their beginning, so a new one began.");
        await this.#newCall();
      }
      await voice.connect((await this.#openCall()).id);
    } catch (error) {
      voice.hangUp();
      throw error;
    }
  }

  async #send(meanwhile, request) {
    const call = await this.#openCall();
    const noise = chosenNoise();
    this.#speaker.stop();
    this.#transcript.showPartial(meanwhile);
    try {
      for (const turn of await request(call.id, { speak: wantsSpeech(), ...noise })) this.#add(call, turn, noise);
    } finally {
      this.#transcript.showPartial("");
    }
  }

  #add(call, { speech, ...turn }, noise) {
    if (turn.words.length && noise && noise.snr !== null) turn.explanation.noise = noise;
    this.#transcript.add(call, turn);
    if (speech && wantsSpeech()) this.#speaker.playBase64(speech);
    if (turn.ended && !this.#voice?.connected) this.#transcript.end(call);
  }

  #receive(message) {
    const call = this.#call;
    switch (message.type) {
      case "ready":
        return this.#showState();
      case "partial":
        return this.#transcript.showPartial(message.words);
      case "turn":
        return this.#add(call, message, chosenNoise());
      case "reply_ended":
        return this.#transcript.endReply(call, message);
      case "ended":
        return this.#transcript.end(call);
      case "error":
        return showNotice(message.error);
      case "closed":
        this.#voice = null;
        this.#transcript.showPartial("");
        return this.#showState();
    }
  }

  #showState() {
    Object.assign(byId("talk"), { textContent: this.talking ? "Stop" : "Talk", ariaPressed: this.talking });
    byId("status").textContent = this.#status() + (this.#info.recording ? " Voice calls are recorded." : "");
  }

  #status() {
    if (this.#voice)
      return this.#voice.connected ? "Listening. Interrupt whenever you like." : "Waiting for the microphone…";
    if (this.#transcript.selected?.call.recording)
      return "A recorded call. Step through it with the left and right arrow keys.";
    if (!this.#call) return "The call has ended. Talk or type to start another.";
    if (chosenNoise().snr !== null) return "What you type is spoken into the noise, and recognised.";
    return "Add noise to see the system doubt what it hears.";
  }
}
