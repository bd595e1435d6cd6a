// The files that Squall reads, which arrive while it runs. A list of them all comes first. One is wanted once
// Squall has looked for it, and missed if Squall tries to read it before it has come.

// Servers differ in whether they undo gzip on the way, so the bytes decide.
async function unzipped(blob) {
    const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
    const zipped = first === 0x1f && second === 0x8b;
    return new Response(zipped ? blob.stream().pipeThrough(new DecompressionStream('gzip')) : blob).arrayBuffer();
}

// `count` is told of each piece's length.
export async function download(url, count = () => {}) {
    const response = await fetch(url).catch(() => null);
    if (!response?.ok)
        throw new Error(`${url} could not be fetched`);
    const pieces = [];
    for (let reader = response.body.getReader(), piece; (piece = (await reader.read()).value);) {
        pieces.push(piece);
        count(piece.length);
    }
    return new Uint8Array(await unzipped(new Blob(pieces)));
}

export const isSound = path => path.startsWith('media/sounds/');
export const isPrefab = path => path.startsWith('media/prefabs/');
export const isSeen = path => !isSound(path);

export class Media {
    #files = new Map(); // By path: {url, size, bytes, wanted, missed, coming}.
    onProgress = () => {};

    // `list` has the size of each file as it is sent.
    constructor(list) {
        for (const [url, size] of Object.entries(list))
            this.#files.set(url.replace(/\.gz$/, ''), {url, size, received: 0, listed: true});
    }

    #find(path) {
        const steps = [];
        for (const step of path.toLowerCase().split('/'))
            step === '..' ? steps.pop() : step !== '.' && steps.push(step);
        return this.#files.get(steps.join('/'));
    }

    #absent(mark, kind) {
        return [...this.#files].filter(([path, file]) => file[mark] && !file.bytes && kind(path)).map(([, file]) => file);
    }

    put(path, text) {
        this.#files.set(path, {bytes: new TextEncoder().encode(text)});
    }

    size(path) {
        const file = this.#find(path);
        if (file)
            file.wanted = true;
        return file?.bytes?.length ?? file?.size ?? -1;
    }

    read(path) {
        const file = this.#find(path);
        file.missed = !file.bytes;
        return file.bytes;
    }

    // `mark` is "listed", "wanted" or "missed", and `kind` picks among paths.
    lacks(mark, kind) {
        return this.#absent(mark, kind).length > 0;
    }

    // Whether a line of the log is only about a file that is on its way.
    excuses(line) {
        return this.#absent('missed', () => true).some(file => line.includes(file.url.split('/').pop()));
    }

    async fetch(mark, kind) {
        const files = this.#absent(mark, kind);
        const sum = key => files.reduce((total, file) => total + file[key], 0);
        for (const file of files) {
            file.report = () => this.onProgress(Math.min(sum('received') / sum('size'), 1), kind);
            file.coming ??= download(file.url, length => file.report(file.received += length))
                .then(bytes => { file.bytes = bytes; })
                .finally(() => Object.assign(file, {coming: null, received: file.bytes ? file.size : 0}));
        }
        await Promise.all(files.map(file => file.coming));
    }
}
