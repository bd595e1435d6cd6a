// The page: it starts Squall, opens zones as their files arrive, and runs the controls.
import {Editor, parseProblem} from './editor.js';
import {createEngine, Refusal} from './engine.js';
import {clockText, readLink, writeLink} from './link.js';
import {download, isPrefab, isSeen, isSound, Media} from './media.js';
import {createSteering} from './steering.js';

const FADE_SECONDS = 3, FRONT_SECONDS = 24, NOTICE_MILLISECONDS = 5000, READING_MILLISECONDS = 250;
const MOST_PIXELS = [1280 * 720, 1920 * 1080, 2560 * 1440]; // Of the canvas, by quality.
const LOW = 0, MEDIUM = 1;

const $ = id => document.getElementById(id);
const canvas = $('view');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
const painted = () => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));

const editor = new Editor($('editor'), edit);
const steer = createSteering(canvas, $('stick'), () => press($('fly'), !isPressed($('fly'))));
const originals = new Map(), texts = new Map(); // By path: as shipped, and as edited.
let engine, media;
let zone = null; // The name of the one that is showing.
let problems = null; // Gathers the log while a zone loads.
let soundChosen = false, stopped = false, inSight = true;

// ---- Telling the visitor ----

const isPressed = button => button.getAttribute('aria-pressed') === 'true';
const press = (button, pressed) => button.setAttribute('aria-pressed', pressed);
const quality = () => Number($('quality').value);

// `stage` is one of "starting", "sky", "ready" and "stopped", for the style sheet.
function showProgress(stage, label, share) {
    if (stopped)
        return;
    document.body.dataset.stage = stage;
    $('progress-label').textContent = label;
    $('progress').value = share;
}

function notify(text) {
    $('notice').textContent = text;
    clearTimeout(notify.timer);
    notify.timer = setTimeout(() => { $('notice').textContent = ''; }, NOTICE_MILLISECONDS);
}

function stop(heading, advice) {
    if (stopped)
        return;
    showProgress('stopped', '', 0);
    stopped = true;
    $('failure-heading').textContent = heading;
    $('failure-advice').textContent = advice;
    for (const control of document.querySelectorAll('#controls, #editor, #places'))
        control.inert = true;
    if (isPressed($('sound')))
        engine.set_sound(false);
}

function fail(error) {
    stop('Squall has stopped.', `${error.message ?? error}. Reload the page to start again.`);
}

// What Squall refuses is the visitor's to hear, and the page goes on.
function attempt(action) {
    try {
        action();
        return true;
    } catch (error) {
        error instanceof Refusal ? notify(error.message) : fail(error);
        return false;
    }
}

function log(level, line) {
    if (problems && level !== 'note')
        problems.push(parseProblem(level, line));
    else
        console[level === 'note' ? 'info' : 'warn'](line);
}

// ---- Opening zones ----

// One thing loads at a time, and of each kind only the latest that is waiting.
const waiting = new Map();
let loading = Promise.resolve();
function enqueue(kind, task) {
    waiting.set(kind, task);
    loading = loading.then(() => waiting.get(kind) === task && !stopped && task()).catch(fail);
}

async function textOf(path) {
    if (!texts.has(path)) {
        originals.set(path, new TextDecoder().decode(await download(path)));
        texts.set(path, originals.get(path));
    }
    return texts.get(path);
}

const pathOfZone = name => `media/zones/${name}.yaml`;
const chosenEmitter = () => $('file').selectedOptions[0].dataset;

// Reads the zone's text, with any edits, and builds its scenery. If it is refused, the view stays as it was.
async function rebuild(progress = () => {}) {
    const found = [];
    const step = action => {
        problems = found;
        try { action(); } finally { problems = null; }
    };
    try {
        step(() => engine.load(zone, null, null, quality(), reducedMotion));
        media.onProgress = (share, kind) => kind === isSeen && progress('Fetching the scenery', 0.6 * share);
        await media.fetch('wanted', isSeen);
        progress('Building the zone', 0.6);
        await painted();
        step(engine.build);
        media.onProgress = (share, kind) => kind === isSeen && progress('Fetching its pictures', 0.7 + 0.3 * share);
        await media.fetch('wanted', isSeen);
        step(() => engine.enter(true));
    } catch (error) {
        if (!(error instanceof Refusal))
            throw error;
        if (!found.some(({level}) => level === 'error'))
            found.push(parseProblem('error', error.message));
    } finally {
        media.onProgress = () => {};
    }
    editor.report(found);
}

// The sky shows first, and needs only the pictures that it is found to miss.
async function showSky(name, {time, weather}) {
    const load = (...settings) => engine.load(name, ...settings, quality(), reducedMotion);
    if (!attempt(() => load(time, weather)))
        load(null, weather = null);
    engine.enter(false);
    zone = name;
    showWeather(weather);
    draw(0);
    await media.fetch('missed', isSeen);
    engine.reload_pictures();
}

// A zone opens as it was shipped, and then takes any edits, so that a mistake in those cannot bar the way.
function travel(link) {
    const buttons = [...$('places').children];
    const button = buttons.find(({value}) => value === link.zone) ?? buttons[0];
    if (link.zone && button.value !== link.zone)
        notify(`There is no zone called “${link.zone}” here.`);
    buttons.forEach(other => press(other, other === button));
    enqueue('travel', async () => {
        const path = pathOfZone(button.value);
        await textOf(path);
        originals.forEach((text, file) => media.put(file, text));
        Object.assign($('file').options[0], {value: path, text: `${button.value}.yaml`, selected: true});
        await openFile();
        press($('fly'), 'fly' in button.dataset);
        await showSky(button.value, link);
        showProgress('sky', 'Fetching the scenery', 0);
        await rebuild((label, share) => showProgress('sky', label, share));
        texts.forEach((text, file) => media.put(file, text));
        if ([...texts].some(([file, text]) => text !== originals.get(file)))
            await rebuild();
        if (link.camera)
            attempt(() => engine.place(...link.camera));
        showProgress('ready', '', 1);
    });
}

// ---- The text ----

function edit(path, text) {
    texts.set(path, text);
    $('revert').disabled = texts.get(editor.path) === originals.get(editor.path);
    enqueue(path, () => {
        media.put(path, texts.get(path));
        return rebuild();
    });
}

async function openFile() {
    const path = $('file').value, text = await textOf(path);
    if (path !== $('file').value)
        return;
    editor.open(path, text);
    $('revert').disabled = text === originals.get(path);
}

function exhibit() {
    const {ahead, up = 0} = chosenEmitter(), name = $('file').value.match(/(\w+)\.yaml/)[1];
    attempt(() => engine.exhibit(ahead ? name : null, ahead, up));
    if ('weather' in chosenEmitter())
        setWeather(name, false);
}

// ---- The controls ----

function showWeather(name) {
    for (const button of $('weathers').children)
        press(button, button.value === (name ?? ''));
}

function setWeather(name, asFront) {
    if (attempt(() => engine.set_weather(name || null, asFront, asFront ? FRONT_SECONDS : FADE_SECONDS)))
        showWeather(name);
}

function setSound(on) {
    press($('sound'), attempt(() => engine.set_sound(on)) && on);
}

async function share() {
    const state = engine.state();
    const link = writeLink(zone, $('weathers').querySelector('[aria-pressed=true]')?.value || state.weather, state);
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    notify(copied ? 'A link to this view has been copied.' : 'The address bar now has a link to this view.');
}

function connectControls() {
    const onButton = (group, action) => group.addEventListener('click', ({target}) => target !== group && action(target));
    onButton($('places'), button => travel({zone: button.value}));
    onButton($('weathers'), button => setWeather(button.value, false));
    $('hour').addEventListener('input', () => attempt(() => engine.set_time(clockText($('hour').valueAsNumber))));
    $('storm').addEventListener('click', () => {
        setWeather('storm', true);
        notify('A storm is coming in from upwind.');
        if (!soundChosen && !isPressed($('sound')))
            setSound(true);
    });
    $('sound').addEventListener('click', () => {
        soundChosen = true;
        setSound(!isPressed($('sound')));
    });
    $('fly').addEventListener('click', () => press($('fly'), !isPressed($('fly'))));
    $('quality').addEventListener('change', () => engine.set_quality(quality()));
    $('share').addEventListener('click', share);
    $('file').addEventListener('change', () => {
        openFile().catch(error => notify(error.message));
        enqueue('exhibit', exhibit);
    });
    $('revert').addEventListener('click', () => {
        editor.open(editor.path, originals.get(editor.path));
        edit(editor.path, originals.get(editor.path));
    });
    addEventListener('hashchange', () => location.hash.includes('=') && travel(readLink()));
    new IntersectionObserver(seen => { inSight = seen.at(-1).isIntersecting; }).observe(canvas);
}

function showReadings() {
    const {clock, weather, temperature, wind} = engine.state();
    $('clock').textContent = clockText(clock.hour);
    if (!$('hour').matches(':active'))
        $('hour').value = clock.hour;
    $('reading').textContent = `${weather.replaceAll('_', ' ')} · ${Math.round(temperature)} °C · ` +
        `wind ${Math.round(Math.hypot(...wind))} m/s`;
}

// ---- Each frame ----

function draw(seconds) {
    const {clientWidth: width, clientHeight: height} = canvas;
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS[quality()] / (width * height)));
    const size = [width, height].map(side => Math.max(Math.round(side * scale), 1));
    if (size[0] !== canvas.width || size[1] !== canvas.height)
        [canvas.width, canvas.height] = size;
    const {forward, right, up, run, across, upward} = steer(seconds);
    engine.steer(forward, right, up, run, isPressed($('fly')), across, upward);
    engine.frame(seconds, ...size);
}

// A new weather or emitter brings pictures and sounds of its own. A fetch that fails is tried again later.
const fetching = new Set();
function fetchLate(mark, kind, then = () => {}) {
    if (fetching.has(kind) || !media.lacks(mark, kind))
        return;
    fetching.add(kind);
    media.fetch(mark, kind).then(then, error => {
        notify(error.message);
        return new Promise(resolve => setTimeout(resolve, NOTICE_MILLISECONDS));
    }).finally(() => fetching.delete(kind));
}

let lastFrame = null, lastReading = 0;
function frame(now) {
    if (stopped)
        return;
    requestAnimationFrame(frame);
    const seconds = (now - (lastFrame ?? now)) / 1000;
    lastFrame = now;
    if (!zone || !inSight || document.body.dataset.stage === 'starting')
        return;
    try {
        draw(Math.max(seconds, 0));
        fetchLate('missed', isSeen, engine.reload_pictures);
        if (isPressed($('sound')))
            media.lacks('wanted', isSound) ? fetchLate('wanted', isSound) : engine.play_sound();
        if (now - lastReading > READING_MILLISECONDS) {
            lastReading = now;
            showReadings();
        }
    } catch (error) {
        if (!context.isContextLost())
            fail(error);
    }
}

// ---- Starting ----

const context = canvas.getContext('webgl2', {alpha: false, depth: false, antialias: false, powerPreference: 'high-performance'});

function suitsLowQuality() {
    const driver = context.getExtension('WEBGL_debug_renderer_info');
    const name = context.getParameter(driver?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
    return /SwiftShader|llvmpipe|Software|Basic Render/.test(name) || matchMedia('(pointer: coarse)').matches;
}

async function start() {
    canvas.addEventListener('webglcontextlost', () =>
        stop('The browser took its graphics card back.', 'Reload the page to start again.'));
    $('quality').value = suitsLowQuality() ? LOW : MEDIUM;
    const list = JSON.parse(new TextDecoder().decode(await download('files.json')));
    let received = 0;
    const program = await download('squall.wasm.gz', length =>
        showProgress('starting', 'Fetching Squall', (received += length) / list['squall.wasm.gz']));
    media = new Media(list);
    await media.fetch('listed', isPrefab); // A zone cannot be read without them.
    engine = await createEngine(program, media, log);
    engine.start('#view');
    travel(readLink());
    connectControls();
    requestAnimationFrame(frame);
}

if (!context)
    stop('This browser has no WebGL 2.', 'Squall needs it to draw. Try a recent Firefox, Chrome or Safari, with hardware acceleration on.');
else if (!window.WebAssembly || !window.DecompressionStream)
    stop('This browser is too old for Squall.', 'Try a Firefox, Chrome or Safari from 2023 or later.');
else
    start().catch(fail);
