/** A tone slides from one pitch to another. "noise" is a hiss around that pitch. */
type Tone = [wave: OscillatorType | "noise", from: number, to: number, seconds: number, gain: number, delay?: number];

const chime = (...pitches: number[]) => pitches.map((hz, i): Tone => ["sine", hz, hz, 0.7, 0.12, i * 0.09]);

const sounds: Record<string, Tone[]> = {
  attack: [["noise", 900, 3800, 0.14, 0.3]],
  dodge: [["noise", 700, 250, 0.22, 0.25]],
  hit: [["noise", 2600, 700, 0.1, 0.5], ["triangle", 190, 60, 0.13, 0.45]],
  hurt: [["sawtooth", 150, 45, 0.25, 0.22], ["noise", 700, 200, 0.2, 0.5]],
  kill: [["noise", 1200, 120, 0.45, 0.45], ["sine", 120, 35, 0.4, 0.45]],
  slam: [["sine", 90, 28, 0.55, 0.7], ["noise", 320, 70, 0.45, 0.6]],
  open: [["sawtooth", 55, 75, 0.5, 0.1], ["noise", 240, 150, 0.7, 0.4]],
  heal: chime(440, 554),
  revive: chime(330, 440, 660),
  pickup: chime(880, 1175),
  kindle: chime(294, 440, 587, 740),
  wiped: [["sine", 98, 96, 3, 0.4], ["sine", 233, 230, 2, 0.15]],
  won: chime(294, 370, 440, 587, 740, 880),
};

/** Sound synthesizes the game's noises. It is silent where there is no audio. */
export class Sound {
  muted = false;
  #audio?: AudioContext;
  #noise?: AudioBuffer;
  /** With no audio device, every attempt costs frames. */
  #attempts = 5;

  /** Browsers let audio start only after a press. */
  wake() {
    if (this.muted || typeof AudioContext === "undefined") return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state === "suspended" && this.#attempts-- > 0) this.#audio.resume().catch(() => undefined);
  }

  play(name: string, volume = 1) {
    const audio = this.#audio;
    if (this.muted || volume <= 0 || audio?.state !== "running") return;
    for (const [wave, from, to, seconds, gain, delay = 0] of sounds[name] ?? []) {
      const start = audio.currentTime + delay;
      const { source, output, pitch } = wave === "noise" ? this.#hiss(audio) : oscillate(audio, wave);
      pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
      const envelope = new GainNode(audio);
      envelope.gain.setValueAtTime(gain * volume * 0.5, start).exponentialRampToValueAtTime(0.0005, start + seconds);
      output.connect(envelope).connect(audio.destination);
      source.start(start);
      source.stop(start + seconds);
    }
  }

  close() {
    this.#audio?.close().catch(() => undefined);
  }

  #hiss(audio: AudioContext) {
    if (!this.#noise) {
      this.#noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
      this.#noise.copyToChannel(Float32Array.from({ length: audio.sampleRate }, () => Math.random() * 2 - 1), 0);
    }
    const source = new AudioBufferSourceNode(audio, { buffer: this.#noise });
    const output = new BiquadFilterNode(audio, { type: "bandpass" });
    source.connect(output);
    return { source, output, pitch: output.frequency };
  }
}

function oscillate(audio: AudioContext, type: OscillatorType) {
  const source = new OscillatorNode(audio, { type });
  return { source, output: source, pitch: source.frequency };
}
