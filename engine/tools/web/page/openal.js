// As much of OpenAL Soft as squall::audio calls, on Web Audio. Emscripten's own OpenAL has no filters and no
// reverb, so rain would sound the same indoors as out.
//
//     buffer ──▶ treble shelf ──▶ gain ─┬─▶ pan ───────────────────────┬─▶ limiter ──▶ speakers
//                                       └─▶ slot's gain ──▶ convolver ─┘

const AL = {
    POSITION: 0x1004, LOOPING: 0x1007, BUFFER: 0x1009, GAIN: 0x100a, SOURCE_STATE: 0x1010,
    INITIAL: 0x1011, PLAYING: 0x1012, PAUSED: 0x1013, STOPPED: 0x1014, SAMPLE_OFFSET: 0x1025,
    SOURCE_RADIUS: 0x1031, FORMAT_MONO16: 0x1101, SOURCE_SPATIALIZE: 0x1214, CHANNELS: 0x2003,
    INVALID_OPERATION: 0xa004, DIRECT_FILTER: 0x20005,
    LOWPASS_GAINHF: 2, REVERB_GAIN: 3, REVERB_DECAY_TIME: 5,
};
const RAMP_SECONDS = 0.015; // Changes are eased, or they would click.
const SHELF_HERTZ = 1500; // Its middle, so that a filter's gain is all but reached at OpenAL's 5 kHz.

// `heap` returns the module, whose views of memory are replaced whenever that grows.
export function openAL(heap) {
    const objects = new Map(); // Each is a plain object, whose numeric keys are OpenAL's properties.
    let context, limiter, lastName = 0, error = 0, right = [1, 0, 0];

    const ease = (parameter, value) => parameter.setTargetAtTime(value, context.currentTime, RAMP_SECONDS);
    const put = (pointer, value) => { heap().HEAP32[pointer >> 2] = value; };
    const set = (name, key, value) => { objects.get(name)[key] = value; };
    const ignore = () => 0;

    const generate = make => (count, names) => {
        for (let i = 0; i < count; i++) {
            objects.set(++lastName, make());
            put(names + 4 * i, lastName);
        }
    };

    function remove(count, names) {
        for (const name of heap().HEAP32.subarray(names >> 2, (names >> 2) + count)) {
            if (name && [...objects.values()].some(source => source[AL.BUFFER] === name))
                error = AL.INVALID_OPERATION;
            else
                objects.delete(name);
        }
    }

    // Noise that falls by 60 dB in the effect's decay time.
    function impulseOf(effect) {
        const length = Math.ceil(effect[AL.REVERB_DECAY_TIME] * context.sampleRate);
        const impulse = context.createBuffer(2, length, context.sampleRate);
        for (const side of [0, 1]) {
            const samples = impulse.getChannelData(side);
            for (let i = 0; i < length; i++)
                samples[i] = (2 * Math.random() - 1) * 1000 ** (-i / length);
        }
        return impulse;
    }

    function offsetOf(source) {
        const sound = objects.get(source[AL.BUFFER])?.sound;
        const played = source.nodes ? (context.currentTime - source.startedAt) * sound.sampleRate : 0;
        return sound ? Math.floor(source[AL.SAMPLE_OFFSET] + played) % sound.length : 0;
    }

    // A wide source is spread between the speakers, wherever it is.
    function follow(source, move) {
        const radius = source[AL.SOURCE_RADIUS];
        const focus = !source[AL.SOURCE_SPATIALIZE] ? 0 : radius > 1 ? 0.5 / radius : 1 - radius / 2;
        move(source.nodes.pan.pan, focus * source[AL.POSITION].reduce((sum, part, i) => sum + part * right[i], 0));
        move(source.nodes.shelf.gain, 20 * Math.log10(source.treble));
        ease(source.nodes.gain.gain, source[AL.GAIN]);
    }

    function play(source) {
        const nodes = source.nodes = {
            player: new AudioBufferSourceNode(context, {
                buffer: objects.get(source[AL.BUFFER]).sound, loop: Boolean(source[AL.LOOPING]),
            }),
            shelf: new BiquadFilterNode(context, {type: 'highshelf', frequency: SHELF_HERTZ}),
            gain: new GainNode(context, {gain: source[AL.LOOPING] ? 0 : source[AL.GAIN]}),
            pan: new StereoPannerNode(context),
        };
        nodes.player.connect(nodes.shelf).connect(nodes.gain).connect(nodes.pan).connect(limiter);
        nodes.gain.connect(objects.get(source.slot).input);
        nodes.player.onended = () => {
            nodes.gain.disconnect();
            nodes.pan.disconnect();
            if (source.nodes === nodes)
                Object.assign(source, {nodes: null, [AL.SOURCE_STATE]: AL.STOPPED});
        };
        follow(source, (parameter, value) => { parameter.value = value; });
        nodes.player.start(0, source[AL.SAMPLE_OFFSET] / nodes.player.buffer.sampleRate);
        source.startedAt = context.currentTime;
        source[AL.SOURCE_STATE] = AL.PLAYING;
    }

    function halt(source, state, offset) {
        if (source.nodes) {
            ease(source.nodes.gain.gain, 0);
            source.nodes.player.stop(context.currentTime + 6 * RAMP_SECONDS);
        }
        Object.assign(source, {nodes: null, [AL.SOURCE_STATE]: state, [AL.SAMPLE_OFFSET]: offset});
    }

    // Frames stop while the page is hidden, and loops would drone on.
    document.addEventListener('visibilitychange', () => context?.[document.hidden ? 'suspend' : 'resume']());

    return {
        alcOpenDevice: () => window.AudioContext ? 1 : 0,
        alcCloseDevice: () => 1,
        alcCreateContext() {
            context = new AudioContext();
            limiter = new DynamicsCompressorNode(context, {threshold: -3, knee: 0, ratio: 20});
            limiter.connect(context.destination);
            return 1;
        },
        alcDestroyContext() {
            context.close();
            context = null;
        },
        alcGetIntegerv: (device, connected, count, pointer) => put(pointer, 1),
        alcGetString: ignore,
        alcGetThreadContext: ignore,
        alcSetThreadContext: () => 1,
        alcLoopbackOpenDeviceSOFT: ignore,

        alGetError() {
            const last = error;
            error = 0;
            return last;
        },
        alGetInteger: () => 1, // The number of resamplers.
        alDistanceModel: ignore,
        alListenerfv(orientation, pointer) {
            const [ax, ay, az, ux, uy, uz] = heap().HEAPF32.subarray(pointer >> 2, (pointer >> 2) + 6);
            right = [ay * uz - az * uy, az * ux - ax * uz, ax * uy - ay * ux];
        },

        alGenBuffers: generate(() => ({})),
        alDeleteBuffers: remove,
        alBufferData(name, format, pointer, bytes, rate) {
            const channels = format === AL.FORMAT_MONO16 ? 1 : 2, frames = bytes / 2 / channels;
            const samples = heap().HEAP16.subarray(pointer >> 1, (pointer + bytes) >> 1);
            const sound = objects.get(name).sound = context.createBuffer(channels, frames, rate);
            for (let channel = 0; channel < channels; channel++) {
                const floats = sound.getChannelData(channel);
                for (let i = 0; i < frames; i++)
                    floats[i] = samples[i * channels + channel] / 32768;
            }
        },
        alGetBufferi(name, key, pointer) {
            const {numberOfChannels, length} = objects.get(name).sound;
            put(pointer, key === AL.CHANNELS ? numberOfChannels : 2 * numberOfChannels * length);
        },

        alGenSources: generate(() => ({[AL.SOURCE_STATE]: AL.INITIAL, [AL.SAMPLE_OFFSET]: 0, treble: 1})),
        alDeleteSources: remove,
        alSourcei(name, key, value) {
            if (key === AL.DIRECT_FILTER) // A source takes a copy of it.
                set(name, 'treble', objects.get(value)[AL.LOWPASS_GAINHF]);
            else
                set(name, key, value);
        },
        // The gain is the last of a frame's changes.
        alSourcef(name, key, value) {
            const source = objects.get(name);
            source[key] = value;
            if (key === AL.GAIN && source.nodes)
                follow(source, ease);
        },
        alSource3i: (name, send, slot) => set(name, 'slot', slot),
        alSource3f: (name, key, ...vector) => set(name, key, vector),
        alGetSourcei(name, key, pointer) {
            const source = objects.get(name);
            put(pointer, key === AL.SAMPLE_OFFSET ? offsetOf(source) : source[key]);
        },
        alSourcePlay: name => play(objects.get(name)),
        alSourcePause: name => halt(objects.get(name), AL.PAUSED, offsetOf(objects.get(name))),
        alSourceRewind: name => halt(objects.get(name), AL.INITIAL, 0),

        alGenFilters: generate(() => ({})),
        alDeleteFilters: remove,
        alFilteri: ignore, // Every filter is a low-pass, and every effect a reverb.
        alFilterf: set,
        alGenEffects: generate(() => ({})),
        alDeleteEffects: remove,
        alEffecti: ignore,
        alEffectf: set,

        alGenAuxiliaryEffectSlots: generate(() => ({input: new GainNode(context, {gain: 0})})),
        alDeleteAuxiliaryEffectSlots: remove,
        alAuxiliaryEffectSloti: (name, key, effect) => set(name, 'effect', objects.get(effect)),
        // A convolver is dear, so there is none until something echoes.
        alAuxiliaryEffectSlotf(name, key, gain) {
            const slot = objects.get(name);
            if (gain > 0 && !slot.convolver) {
                slot.convolver = new ConvolverNode(context, {buffer: impulseOf(slot.effect)});
                slot.input.connect(slot.convolver).connect(limiter);
            }
            ease(slot.input.gain, gain * slot.effect[AL.REVERB_GAIN]);
        },
    };
}
