// node page.mjs PAGE SCRATCH [PATTERN] visits the page as people would, and looks at its pixels and its console.
// Software WebGL is slow, so the windows are small, and the steps of a visit share one tab.
import assert from 'node:assert/strict';
import {launch, serve} from './browser.mjs';

const [folder, scratch, pattern = ''] = process.argv.slice(2);
const DESKTOP = {width: 840, height: 540}, PHONE = {width: 360, height: 640, touch: true};
const SKY = [0.1, 0.12, 0.9, 0.25], GROUND = [0.1, 0.6, 0.9, 0.85];

const site = await serve(folder), browser = await launch(scratch);

// Whatever reaches the speakers passes a meter too.
const METER = `
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function(to) {
        if (to instanceof AudioDestinationNode)
            connect.call(this, window.meter = new AnalyserNode(this.context, {fftSize: 32768}));
        return connect.call(this, to);
    };`;

const loudness = tab => tab.run(() => {
    const samples = new Float32Array(32768);
    window.meter?.getFloatTimeDomainData(samples);
    return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
});

async function reach(tab, wanted) {
    await tab.until(wanted, async () => {
        const stage = await tab.run(() => document.body?.dataset.stage);
        if (stage === 'stopped' && wanted !== stage)
            assert.fail(await tab.text('#failure'));
        return stage === wanted;
    });
}

async function linkOf(tab) {
    await tab.run(() => document.getElementById('share').click());
    const flags = Object.fromEntries(new URLSearchParams(await tab.run(() => location.hash.slice(1))));
    const [x, y, z, heading, pitch] = flags.camera.split(',').map(Number);
    return {...flags, x, y, z, heading, pitch};
}

const untilLink = (tab, what, condition) => tab.until(what, async () => condition(await linkOf(tab)));
const untilText = (tab, selector, words) => tab.until(words, async () => words.test(await tab.text(selector)));

// Returns the number of the line.
async function replaceText(tab, old, fresh) {
    const line = await tab.run(wanted => {
        const area = document.querySelector('textarea'), [found] = area.value.match(new RegExp(wanted, 'm'));
        const start = area.value.indexOf(found);
        area.focus({preventScroll: true});
        area.setSelectionRange(start, start + found.length);
        return area.value.slice(0, start).split('\n').length;
    }, old.source);
    await tab.send('Input.insertText', {text: fresh});
    return line;
}

const choose = (tab, selector, value) => tab.run((wanted, chosen) => {
    const control = Object.assign(document.querySelector(wanted), {value: chosen});
    for (const kind of ['input', 'change'])
        control.dispatchEvent(new Event(kind));
}, selector, value);

function step(name) {
    console.log(`    ${name}`);
}

// Chromium warns of its own screenshots.
async function leave(tab) {
    assert.deepEqual(tab.complaints.filter(line => !line.includes('GPU stall due to ReadPixels')), []);
    assert.deepEqual(tab.requests.filter(url => !url.startsWith(site.url)), []);
    await tab.close();
}

const visits = {
    async 'the village, with mouse and keys'() {
        step('the sky shows within 3 MB, with a bar for the rest');
        const [before, held] = [site.sent, []];
        site.gate = path => path.includes('/meshes/') && new Promise(resolve => held.push(resolve));
        const tab = await browser.open(site.url, {...DESKTOP, prelude: METER});
        await reach(tab, 'sky');
        assert.ok(site.sent - before < 3e6, `${site.sent - before} bytes`);
        assert.ok((await tab.box('#progress')).width > 100);
        await tab.until('a sky with clouds', async () => {
            const sky = (await tab.shoot('first_sky'))(0.1, 0.2, 0.9, 0.6);
            return sky.blue > sky.red + 0.1 && sky.contrast > 0.06;
        });
        site.gate = null;
        held.forEach(release => release());

        step('the village follows');
        await reach(tab, 'ready');
        await tab.until('grass under the sky', async () => {
            const part = await tab.shoot('village'), sky = part(...SKY), ground = part(...GROUND);
            return sky.blue > sky.red + 0.05 && ground.green > ground.blue + 0.1 && ground.contrast > 0.05;
        });

        step('keys walk and the mouse turns');
        const start = await linkOf(tab);
        await tab.hold('KeyW', () => untilLink(tab, 'a walk north', ({z}) => z < start.z - 1));
        await tab.drag('#view', 100, 0);
        await untilLink(tab, 'a turn', ({heading}) => Math.abs((heading - start.heading + 360) % 360 - 16) < 1);
        assert.ok(Math.abs((await linkOf(tab)).y - start.y) < 1);

        step('a mistake shows its line, and leaves the view running');
        const line = await replaceText(tab, /^fog: .*/, 'fog: {near: 1, fra: 9}');
        await untilText(tab, '.status', new RegExp(`^Line ${line}: .*fra`));
        assert.match(await tab.text('.copy .error'), /fra: 9/);
        await tab.shoot('mistake');

        step('an edit to the zone shows');
        await replaceText(tab, /^fog: .*/, 'fog: {near: 0, far: 1}');
        await tab.until('fog', async () => (await tab.shoot('fog'))(...GROUND).contrast < 0.025);
        assert.equal(await tab.text('.copy .error'), undefined);
        await tab.click('#revert');

        step('so does one to an emitter');
        await choose(tab, '#file', 'media/emitters/campfire.yaml');
        await untilText(tab, '.copy', /kind: emitter/);
        await replaceText(tab, /^size: [^]*?^color: .*/, 'size: 2\ncolor: "#0000ff"');
        await tab.until('a blue fire', async () => {
            const middle = (await tab.shoot('blue_fire'))(0.45, 0.6, 0.55, 0.7);
            return middle.blue > middle.green + 0.3;
        });
        await tab.click('#revert');
        await choose(tab, '#file', 'media/zones/village.yaml');

        step('a storm comes, and is heard after the click');
        assert.equal(await loudness(tab), 0);
        await tab.click('#storm');
        await untilText(tab, '#reading', /^storm/i);
        await tab.until('sound', async () => await loudness(tab) > 0.01);
        assert.ok(site.paths.includes('/media/sounds/storm.ogg'));
        await tab.until('a grey sky', async () => {
            const sky = (await tab.shoot('storm'))(...SKY);
            return sky.green < 0.45 && sky.blue < sky.red + 0.15;
        });
        assert.equal((await linkOf(tab)).weather, 'storm');

        step('the hour can be set');
        await choose(tab, '#hour', 23);
        await untilText(tab, '#clock', /^23:/);
        await leave(tab);
    },

    async 'the highlands, from a link on a phone'() {
        step('the link sets the zone, the weather, the hour and the camera');
        const tab = await browser.open(`${site.url}#zone=highlands&weather=clear&time=11:00&camera=900,500,2200,320,-5`, PHONE);
        await reach(tab, 'ready');
        const start = await linkOf(tab);
        assert.deepEqual([start.zone, start.weather, start.camera], ['highlands', 'clear', '900,500,2200,320,-5']);
        assert.match(start.time, /^11:/);
        await tab.until('land under the sky', async () => {
            const part = await tab.shoot('highlands');
            return part(...SKY).blue > part(...GROUND).blue + 0.15 && part(...GROUND).contrast > 0.03;
        });
        assert.ok(await tab.run(width => document.documentElement.scrollWidth <= width, PHONE.width));

        step('the stick flies, and a finger turns');
        await tab.touch('#stick', 0, -40, () => untilLink(tab, 'a flight', ({z}) => z < start.z - 30));
        assert.ok((await linkOf(tab)).y > start.y - 60);
        await tab.touch('#view', -60, 0);
        await untilLink(tab, 'a turn', ({heading}) => heading < start.heading - 5);

        step('a lost context gets a message');
        await tab.run(() => document.getElementById('view').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
        await reach(tab, 'stopped');
        assert.match(await tab.text('#failure'), /graphics card/);
        tab.complaints = tab.complaints.filter(line => !line.includes('CONTEXT_LOST_WEBGL'));
        await leave(tab);
    },

    async 'a link that is wrong, and a download that fails'() {
        site.gate = path => assert.ok(!path.includes('/meshes/'));
        const tab = await browser.open(`${site.url}#weather=sleat&camera=1,2`, PHONE);
        await untilText(tab, '#notice', /sleat/);
        await reach(tab, 'stopped');
        assert.match(await tab.text('#failure'), /meshes.* could not be fetched/);
        site.gate = null;
        await tab.close();
    },

    async 'a browser without WebGL 2'() {
        const tab = await browser.open(site.url, {...PHONE, prelude: 'HTMLCanvasElement.prototype.getContext = () => null'});
        await reach(tab, 'stopped');
        assert.match(await tab.text('#failure'), /no WebGL 2/);
        await tab.shoot('no_webgl');
        await leave(tab);
    },
};

try {
    for (const [name, visit] of Object.entries(visits).filter(([title]) => title.match(pattern))) {
        console.log(name);
        await visit();
    }
    console.log(`The page works. Pictures of it are in ${scratch}.`);
} finally {
    browser.close();
}
