// The page's use of a voice line: its settings, and the text that is typed while it is open.

import { giveBack, release } from "./composer.js";
import { byId } from "./dom.js";
import { Line } from "./line.js";
import { chosenNoise, wantsSpeech } from "./settings.js";

export class VoiceCall {
  connected = false;
  #line;
  #onMessage;
  #onSettled = null;
  #unanswered = [];

  /** `onMessage` gets what a `Line` passes on, less the microphone's level. */
  constructor(speaker, onMessage) {
    this.#line = new Line(speaker, (message) => this.#receive(message));
    this.#onMessage = onMessage;
  }

  async openMicrophone() {
    try {
      await this.#line.openMicrophone();
    } catch (error) {
      this.#onMessage({ type: "error", error: `${error.message} You can still type.` });
      this.hangUp();
    }
  }

  /** Resolves once the server is listening, or the line has closed. */
  connect(call) {
    return new Promise((settled) => {
      this.#onSettled = settled;
      this.#line.connect({ call, speak: wantsSpeech(), ...chosenNoise() });
    });
  }

  type(text) {
    this.#unanswered.push(text);
    this.#line.send({ type: "text", text, in_noise: true });
  }

  applySettings() {
    this.#line.send({ type: "noise", ...chosenNoise() });
    this.#line.send({ type: "speak", speak: wantsSpeech() });
  }

  hangUp() {
    return this.#line.hangUp();
  }

  #receive(message) {
    switch (message.type) {
      case "level":
        return byId("talk").style.setProperty("--level", message.level);
      case "turn":
        if (message.explanation.written !== null) release(this.#unanswered.shift());
        break;
      case "ready":
        this.connected = true;
        this.applySettings(); // They may have changed while the line was being opened.
        this.#onSettled();
        break;
      case "closed":
        this.connected = false;
        giveBack(this.#unanswered);
        this.#onSettled?.();
    }
    this.#onMessage(message);
  }
}
