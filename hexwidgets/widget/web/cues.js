// @ts-check
// The sounds, made of sine waves. All are in one pentatonic scale, so any two sound well together.

/**
 * @typedef {object} Tone
 * @property {number} step Its place in the scale; 0 is middle C, and 5 the octave above.
 * @property {number} seconds
 * @property {number} level
 * @property {number} [after] Seconds from the start of the cue.
 * @property {number} [bend] What its frequency has been multiplied by at its end.
 * @property {[number, number][]} [overtones] Each as a multiple of the frequency, and of the level.
 */

const SCALE = [0, 2, 4, 7, 9];
const MIDDLE_C = 261.63;
// A tone that starts or stops at once is heard as a click.
const ATTACK = 0.006;
const RELEASE = 0.02;

/** @type {[number, number][]} */
const WOOD = [[4, 0.12]];
/** @type {[number, number][]} */
const BELL = [
  [2, 0.22],
  [3, 0.06],
];

/**
 * Bells, one after another.
 * @param {number[]} steps
 * @param {{ gap: number, seconds: number, level: number }} shape
 * @returns {Tone[]}
 */
function chime(steps, { gap, seconds, level }) {
  return steps.map((step, index) => ({
    step,
    seconds,
    level,
    after: index * gap,
    overtones: BELL,
  }));
}

/** @type {Record<string, Tone[]>} */
export const CUES = {
  place: [{ step: 3, seconds: 0.16, level: 0.2, overtones: WOOD }],
  turn: [
    { step: 2, seconds: 0.1, level: 0.11, overtones: WOOD },
    { step: 4, seconds: 0.16, level: 0.15, after: 0.09, overtones: WOOD },
  ],
  undo: [{ step: 3, seconds: 0.16, level: 0.13, bend: 0.75 }],
  drop: [{ step: 0, seconds: 0.15, level: 0.16, bend: 0.85, overtones: WOOD }],
  miss: chime([1, -1], { gap: 0.11, seconds: 0.25, level: 0.12 }),
  blast: [{ step: -2, seconds: 0.45, level: 0.24, bend: 0.4, overtones: BELL }],
  ten: chime([5, 8], { gap: 0.07, seconds: 0.55, level: 0.12 }),
  clear: chime([5, 6, 7, 8, 9, 10], { gap: 0.07, seconds: 0.6, level: 0.08 }),
  win: [
    ...chime([3, 5, 7, 8], { gap: 0.11, seconds: 0.5, level: 0.1 }),
    ...[0, 7, 10].map((step) => ({
      step,
      seconds: 1.3,
      level: 0.06,
      after: 0.46,
      overtones: BELL,
    })),
  ],
  end: chime([4, 3, 0], { gap: 0.16, seconds: 0.7, level: 0.09 }),
};

/**
 * @param {BaseAudioContext} context
 * @param {string} name
 * @param {number} pitch Steps of the scale by which to raise it.
 * @param {number} start On the context's clock.
 */
export function scheduleCue(context, name, pitch, start) {
  for (const tone of CUES[name] ?? []) {
    const { step, seconds, level, after = 0, bend = 1, overtones = [] } = tone;
    for (const [multiple = 1, share = 1] of [[1, 1], ...overtones]) {
      const frequency = frequencyOf(step + pitch) * multiple;
      // Overtones die away first, as they do on a real bar or bell.
      const lasts = seconds / Math.sqrt(multiple);
      scheduleSine(context, start + after, { frequency, bend, level: level * share, lasts });
    }
  }
}

/** @param {number} step */
function frequencyOf(step) {
  const octave = Math.floor(step / SCALE.length);
  const semitones = SCALE[step - octave * SCALE.length] ?? 0;
  return MIDDLE_C * 2 ** (octave + semitones / 12);
}

/**
 * @param {BaseAudioContext} context
 * @param {number} start
 * @param {{ frequency: number, bend: number, level: number, lasts: number }} sine
 */
function scheduleSine(context, start, { frequency, bend, level, lasts }) {
  const [wave, envelope] = [context.createOscillator(), context.createGain()];
  const end = start + lasts;
  wave.frequency.setValueAtTime(frequency, start);
  wave.frequency.exponentialRampToValueAtTime(frequency * bend, end);
  envelope.gain.value = 0;
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(level, start + ATTACK);
  envelope.gain.exponentialRampToValueAtTime(level / 100, end);
  envelope.gain.linearRampToValueAtTime(0, end + RELEASE);
  wave.connect(envelope).connect(context.destination);
  wave.start(start);
  wave.stop(end + RELEASE);
}
