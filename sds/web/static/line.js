// A voice call: the microphone and the speaker, joined to the WebSocket.

import { query, UNREACHABLE } from "./http.js";
import { loudness, openMicrophone } from "./microphone.js";

// The codes that follow an "ended" or "error" message. With any other, the server has stopped or is out of reach.
const EXPLAINED_CLOSES = [1000, 1008, 1013];

export class Line {
  #speaker;
  #onMessage;
  #socket = null;
  #closeMicrophone = null;
  #hungUp = false;

  /** `onMessage` gets the server's messages, and also "level" and, last of all, "closed". */
  constructor(speaker, onMessage) {
    this.#speaker = speaker;
    this.#onMessage = onMessage;
  }

  async open(fields) {
    await this.openMicrophone();
    this.connect(fields);
  }

  /** It may wait for as long as the person takes to give their permission. */
  async openMicrophone() {
    this.#closeMicrophone = await openMicrophone(
      this.#speaker.context,
      (samples) => this.#capture(samples),
      () => this.#fail("The microphone was lost. Plug it in, and try again."),
    );
    if (this.#hungUp) this.#closeMicrophone();
  }

  connect(fields) {
    if (this.#hungUp) return;
    const address = new URL(`api/voice?${query({ ...fields, rate: this.#speaker.context.sampleRate })}`, location);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = Object.assign(new WebSocket(address), {
      binaryType: "arraybuffer",
      onmessage: ({ data }) => this.#receive(data),
      onclose: ({ code }) => (EXPLAINED_CLOSES.includes(code) ? this.#finish() : this.#fail(UNREACHABLE)),
    });
  }

  send(message) {
    this.#transmit(JSON.stringify(message));
  }

  /** Resolves once the server has let go of the call, so that it can take a turn over HTTP. */
  async hangUp() {
    this.#speaker.stop();
    this.#finish();
    if (this.#socket?.readyState === WebSocket.CLOSING) await new Promise((done) => (this.#socket.onclose = done));
  }

  #capture(samples) {
    this.#transmit(samples);
    this.#onMessage({ type: "level", level: loudness(samples) });
  }

  #transmit(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #receive(data) {
    if (data instanceof ArrayBuffer) return this.#speaker.play(data);
    const message = JSON.parse(data);
    if (message.type === "stop") this.#speaker.stop();
    this.#onMessage(message);
  }

  #fail(error) {
    if (!this.#hungUp) this.#onMessage({ type: "error", error });
    this.hangUp();
  }

  #finish() {
    if (this.#hungUp) return;
    this.#hungUp = true;
    this.#closeMicrophone?.();
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#onMessage({ type: "closed" });
  }
}
