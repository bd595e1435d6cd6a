// Debian's Chromium, driven through its DevTools pipe, and a server for the page.
import {execFileSync, spawn} from 'node:child_process';
import {EventEmitter, once} from 'node:events';
import {mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {extname, join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml'};
const PATIENCE_SECONDS = 600;

// It compresses nothing. While `gate` is set, each request waits for what that returns.
export async function serve(folder) {
    const site = {sent: 0, paths: [], gate: null};
    const server = createServer(async (request, response) => {
        const path = new URL(request.url, 'http://host').pathname.replace(/\/$/, '/index.html');
        try {
            await site.gate?.(path);
            const bytes = readFileSync(join(folder, path));
            site.sent += bytes.length;
            site.paths.push(path);
            response.writeHead(200, {'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream'}).end(bytes);
        } catch {
            response.writeHead(404).end();
        }
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return Object.assign(site, {url: `http://127.0.0.1:${server.address().port}/`});
}

export async function launch(scratch) {
    const profile = join(scratch, 'profile');
    rmSync(profile, {recursive: true, force: true});
    mkdirSync(profile, {recursive: true});
    const child = spawn('chromium', [
        '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--no-first-run',
        '--disable-background-networking', '--disable-component-update', '--disable-gpu-watchdog',
        '--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...process.getuid() === 0 ? ['--no-sandbox'] : [],
    ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});

    const messages = new EventEmitter();
    let unread = '', lastId = 0;
    child.stdio[4].setEncoding('utf8').on('data', text => {
        const whole = (unread + text).split('\0');
        unread = whole.pop();
        for (const message of whole.map(line => JSON.parse(line)))
            messages.emit(String(message.id ?? message.sessionId), message);
    });
    async function send(method, params = {}, sessionId) {
        const answer = once(messages, String(++lastId));
        child.stdio[3].write(`${JSON.stringify({id: lastId, method, params, sessionId})}\0`);
        const [{result, error}] = await answer;
        if (error)
            throw new Error(`${method}: ${error.message}`);
        return result;
    }

    return {
        close: () => child.kill(),
        // `prelude` is a script that runs before the page's own.
        async open(url, {width, height, touch = false, prelude = ''}) {
            const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
            const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
            const tab = new Tab((method, params) => send(method, params, sessionId), scratch);
            messages.on(sessionId, ({method, params}) => tab.hear(method, params));
            for (const domain of ['Page', 'Runtime', 'Log', 'Network'])
                await tab.send(`${domain}.enable`);
            await tab.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: touch});
            await tab.send('Emulation.setTouchEmulationEnabled', {enabled: touch});
            await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: prelude});
            await tab.send('Page.navigate', {url});
            return tab;
        },
    };
}

class Tab {
    complaints = []; // From the console, the browser's own included.
    requests = [];

    constructor(send, scratch) {
        Object.assign(this, {send, scratch});
    }

    hear(method, params) {
        if (method === 'Runtime.consoleAPICalled' && params.type !== 'info')
            this.complaints.push(params.args.map(argument => argument.value).join(' '));
        else if (method === 'Runtime.exceptionThrown')
            this.complaints.push(params.exceptionDetails.exception?.description);
        else if (method === 'Log.entryAdded' && ['warning', 'error'].includes(params.entry.level))
            this.complaints.push(params.entry.text);
        else if (method === 'Network.requestWillBeSent')
            this.requests.push(params.request.url);
    }

    close() {
        return this.send('Page.close');
    }

    // Runs a function in the page.
    async run(action, ...values) {
        const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
            expression: `(${action})(...${JSON.stringify(values)})`, awaitPromise: true, returnByValue: true,
        });
        if (exceptionDetails)
            throw new Error(exceptionDetails.exception.description);
        return result.value;
    }

    // `condition` runs here. Returns what it gave.
    async until(what, condition) {
        for (const end = Date.now() + 1000 * PATIENCE_SECONDS; Date.now() < end; await sleep(200)) {
            const outcome = await condition();
            if (outcome)
                return outcome;
        }
        throw new Error(`waited in vain for ${what}; the console has: ${this.complaints.join('\n')}`);
    }

    text(selector) {
        return this.run(wanted => document.querySelector(wanted)?.innerText, selector);
    }

    // Brings it into the window first.
    box(selector) {
        return this.run(wanted => {
            const element = document.querySelector(wanted);
            element.scrollIntoView({block: 'nearest'});
            const {x, y, width, height} = element.getBoundingClientRect();
            return {x: x + width / 2, y: y + height / 2, width, height};
        }, selector);
    }

    async drag(selector, across, down) {
        const {x, y} = await this.box(selector);
        const mouse = (type, share) => this.send('Input.dispatchMouseEvent',
            {type, x: x + share * across, y: y + share * down, button: 'left', clickCount: 1});
        await mouse('mousePressed', 0);
        await mouse('mouseMoved', 1);
        await mouse('mouseReleased', 1);
    }

    click(selector) {
        return this.drag(selector, 0, 0);
    }

    // The finger stays down while `during` runs.
    async touch(selector, across, down, during = () => {}) {
        const {x, y} = await this.box(selector);
        const finger = (type, ...touchPoints) => this.send('Input.dispatchTouchEvent', {type, touchPoints});
        await finger('touchStart', {x, y});
        await finger('touchMove', {x: x + across, y: y + down});
        await during();
        await finger('touchEnd');
    }

    async hold(code, during) {
        await this.send('Input.dispatchKeyEvent', {type: 'keyDown', code});
        await during();
        await this.send('Input.dispatchKeyEvent', {type: 'keyUp', code});
    }

    // Saves a picture of the window, and returns a function that gives the mean colour and the contrast of a
    // part of an element, in shares of its size. All are 0..1.
    async shoot(name, selector = '#view') {
        const {x, y, width, height} = await this.box(selector), path = join(this.scratch, `${name}.png`);
        writeFileSync(path, (await this.send('Page.captureScreenshot')).data, 'base64');
        return (left, top, right, bottom) => {
            const [w, h, l, t] = [(right - left) * width, (bottom - top) * height, x + (left - 0.5) * width, y + (top - 0.5) * height].map(Math.round);
            const format = '%[fx:mean.r] %[fx:mean.g] %[fx:mean.b] %[fx:standard_deviation.g]';
            const [red, green, blue, contrast] = String(execFileSync('convert',
                [path, '-crop', `${w}x${h}+${l}+${t}`, '-format', format, 'info:'])).split(' ').map(Number);
            return {red, green, blue, contrast};
        };
    }
}
