// Plays the server's 16-bit samples, one piece after another.

const RATE = 16000;

export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;

export class Speaker {
  #context = null;
  #sources = new Set();
  #freeAt = 0;

  /** Browsers allow sound only after a click or a key, so the context is made late. */
  get context() {
    this.#context ??= new AudioContext();
    this.#context.resume();
    return this.#context;
  }

  play(bytes) {
    if (!bytes.byteLength) return;
    const source = this.#source(bytes);
    const { context, buffer } = source;
    source.onended = () => this.#sources.delete(source);
    this.#sources.add(source);
    this.#freeAt = Math.max(this.#freeAt, context.currentTime + 0.02);
    source.start(this.#freeAt);
    this.#freeAt += buffer.duration;
  }

  /** Plays a background over and over, whatever `stop` does. Returns the function that ends it. */
  loop(bytes) {
    const source = Object.assign(this.#source(bytes), { loop: true });
    source.start();
    return () => source.stop();
  }

  playBase64(text) {
    this.stop();
    this.play(fromBase64(text));
  }

  stop() {
    for (const source of this.#sources) source.stop();
    this.#freeAt = 0;
  }

  #source(bytes) {
    const samples = Float32Array.from(new Int16Array(bytes), (sample) => sample / 32768);
    const context = this.context;
    const buffer = context.createBuffer(1, samples.length, RATE);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    return source;
  }
}
