// A small synthesiser. Every sound is a tone or a burst of noise, with a pitch that may slide.

import { recall } from "../storage.js";
import { pace } from "./motion.js";

let context, output, noise;

/** Browsers allow sound only after a gesture. */
function wake() {
  if (!context && window.AudioContext) {
    context = new AudioContext();
    output = new DynamicsCompressorNode(context);
    output.connect(new GainNode(context, { gain: 0.6 })).connect(context.destination);
    noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    noise.copyToChannel(
      new Float32Array(noise.length).map(() => Math.random() * 2 - 1),
      0,
    );
  }
  context?.resume();
}
addEventListener("click", wake, { capture: true });

/** `wave` is an oscillator's type, or "noise". `from` and `to` are in hertz. */
export function sound({ wave = "sine", from, to = from, ms, gain = 0.3, delay = 0 }) {
  if (context?.state !== "running" || recall("muted", false) || !pace()) return;
  const start = context.currentTime + (delay * pace()) / 1000;
  const end = start + ms / 1000;
  const isNoise = wave === "noise";
  const source = isNoise
    ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
    : new OscillatorNode(context, { type: wave });
  const voice = isNoise ? source.connect(new BiquadFilterNode(context)) : source;
  voice.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, end);
  voice.connect(envelope).connect(output);
  source.start(start);
  source.stop(end);
}

function tune(notes, gap, ms) {
  for (const [n, from] of notes.entries()) sound({ wave: "triangle", from, ms, delay: n * gap });
}

export const sounds = {
  dice() {
    for (const delay of [0, 70, 160, 270]) sound({ wave: "noise", from: 2600, ms: 45, delay });
  },
  card: () => sound({ wave: "noise", from: 1500, to: 5000, ms: 110, gain: 0.2 }),
  slide: (isUp, ms) => sound({ from: isUp ? 330 : 990, to: isUp ? 990 : 220, ms, gain: 0.2 }),
  step: (n) => sound({ wave: "triangle", from: 420 + 22 * Math.min(n, 14), ms: 70, gain: 0.18 }),
  capture: () => sound({ wave: "square", from: 330, to: 70, ms: 260, gain: 0.14 }),
  home: () => tune([523, 659, 784], 90, 240),
  loss: () => tune([392, 349, 311, 262], 200, 380),
  win: () => tune([523, 659, 784, 1047, 784, 1047], 130, 420),
};
