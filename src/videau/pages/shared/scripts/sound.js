/** Small sounds, synthesised on the spot. */
import { options } from "./options.js";

/** Each note is its start, pitch and length, in seconds and hertz. */
const SOUNDS = {
  move: [[0, 420, 0.05]],
  hit: [[0, 300, 0.08], [0.07, 190, 0.14]],
  roll: [[0, 900, 0.03], [0.06, 1150, 0.03], [0.13, 820, 0.03], [0.22, 1020, 0.04]],
  cube: [[0, 392, 0.3], [0.14, 523, 0.4]],
  end: [[0, 392, 0.5], [0.15, 494, 0.5], [0.3, 587, 0.8]],
};

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!options.sound) return;
  context ??= new AudioContext();
  context.resume();
  for (const [delay, frequency, length] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
