// Squall itself: the functions of page.h, with text in place of pointers. One that fails throws a Refusal.
import createSquall from './squall.js';
import {openAL} from './openal.js';

export class Refusal extends Error {}

const LEVELS = ['note', 'warning', 'error'];
const SIGNATURES = {
    start: 's', load: 'sssnn', build: '', enter: 'n', place: 'nnnnn', frame: 'nnn', set_weather: 'snn',
    set_time: 's', exhibit: 'snn', set_sound: 'n',
};
const INFALLIBLE = ['steer', 'set_quality', 'reload_pictures', 'play_sound'];

export async function createEngine(wasmBinary, media, log) {
    const module = await createSquall({
        wasmBinary,
        imports: {
            ...openAL(() => module),
            page_file_size: path => media.size(module.UTF8ToString(path)),
            page_read_file(path, pointer, size) {
                const bytes = media.read(module.UTF8ToString(path));
                if (bytes)
                    module.HEAPU8.set(bytes.subarray(0, size), pointer);
                return Boolean(bytes);
            },
            page_log(level, pointer) {
                const line = module.UTF8ToString(pointer);
                if (!media.excuses(line))
                    log(LEVELS[level], line);
            },
        },
    });

    const engine = {state: () => JSON.parse(module.UTF8ToString(module._page_state()))};
    for (const name of INFALLIBLE)
        engine[name] = module[`_page_${name}`];
    for (const [name, signature] of Object.entries(SIGNATURES)) {
        const types = [...signature].map(letter => letter === 's' ? 'string' : 'number');
        engine[name] = (...values) => {
            const reason = module.ccall(`page_${name}`, 'string', types, values);
            if (reason)
                throw new Refusal(reason);
        };
    }
    return engine;
}
