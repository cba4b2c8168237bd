// Quiet sounds, made on the spot from sine waves.

import { settings } from "./settings.js";

/** @typedef {[delay: number, hertz: number, seconds: number, volume: number]} Tone */

/**
 * Wood on wood: a few short partials that are not in tune with each other.
 * @param {number} delay
 * @param {number} hertz
 * @param {number} volume
 * @returns {Tone[]}
 */
const knock = (delay, hertz, volume) => [[delay, hertz, 0.09, volume], [delay, hertz * 2.4, 0.05, volume / 2], [delay, hertz * 5.1, 0.025, volume / 4]];

/**
 * @param {...number} notes
 * @returns {Tone[]}
 */
const chime = (...notes) => notes.map((hertz, i) => [0.08 + 0.12 * i, hertz, 0.6, 0.05]);

const sounds = {
  hop: knock(0, 420, 0.07),
  move: knock(0, 270, 0.16),
  capture: [...knock(0, 360, 0.16), ...knock(0.05, 210, 0.14)],
  notice: chime(660, 880),
  win: chime(523, 659, 784, 1047),
  end: chime(523, 440, 392),
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after the user has done something.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!settings.sound || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }, { capture: true });
}

/** @param {keyof typeof sounds} name */
export function play(name) {
  if (!settings.sound || audio?.state !== "running") return;
  for (const [delay, hertz, seconds, volume] of sounds[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency: hertz });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.003).exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
