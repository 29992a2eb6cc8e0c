// Plays what the worker has synthesised. The orders are those of `Order` in src/app/common/sound.rs.

/** @import { SoundOrder } from "../protocol.js" */

const SAMPLE_RATE = 44100;
/** How far ahead a cart's sound is queued: at its start, and at most. */
const LATENCY_S = { first: 0.06, most: 0.25 };

/**
 * @typedef {object} Speaker
 * @property {number} gain
 * @property {number} nextSample
 * @property {Float32Array<ArrayBuffer>} [loop] The engine's sound.
 * @property {GainNode} [output]
 * @property {GainNode} [engine]
 * @property {AudioBufferSourceNode} [looping]
 */

/** @type {Map<string, Speaker>} */
const speakers = new Map();
/** @type {AudioContext | undefined} */
let context;

/** A browser allows sound only once the user has pressed something. */
function running() {
  if (!navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
  if (context.state === "running") return context;
  context.resume();
}

for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => speakers.size && running());
}

/**
 * @param {GainNode} output
 * @param {Float32Array<ArrayBuffer>} samples
 */
function source(output, samples) {
  const buffer = output.context.createBuffer(1, Math.max(samples.length, 1), SAMPLE_RATE);
  buffer.copyToChannel(samples, 0);
  const node = new AudioBufferSourceNode(output.context, { buffer });
  node.connect(output);
  return node;
}

/** @param {Speaker} speaker */
function close(speaker) {
  speaker.looping?.stop();
  speaker.output?.disconnect();
  speaker.output = speaker.engine = speaker.looping = undefined;
  if (![...speakers.values()].some(({ output }) => output)) context?.suspend();
}

/** @param {SoundOrder} order */
export function obey({ speaker: name, order, samples, level }) {
  const speaker = speakers.get(name) ?? { gain: 0, nextSample: 0 };
  speakers.set(name, speaker);
  if (order === "close") return close(speaker);
  if (order === "loop") speaker.loop = samples;
  if (order === "gain") speaker.gain = level;
  const audio = running();
  if (!audio) return;
  if (!speaker.output) {
    speaker.output = new GainNode(audio);
    speaker.output.connect(audio.destination);
  }
  speaker.output.gain.value = speaker.gain;

  if (order === "play") {
    source(speaker.output, samples).start();
  } else if (order === "stream") {
    const aheadS = speaker.nextSample / SAMPLE_RATE - audio.currentTime;
    if (aheadS > LATENCY_S.most) return;
    if (aheadS <= 0)
      speaker.nextSample = Math.ceil((audio.currentTime + LATENCY_S.first) * SAMPLE_RATE);
    source(speaker.output, samples).start(speaker.nextSample / SAMPLE_RATE);
    speaker.nextSample += samples.length;
  } else if (order === "engine" && speaker.loop) {
    if (!speaker.engine) {
      speaker.engine = new GainNode(audio);
      speaker.engine.connect(speaker.output);
      speaker.looping = Object.assign(source(speaker.engine, speaker.loop), { loop: true });
      speaker.looping.start();
    }
    speaker.engine.gain.value = level;
  }
}
