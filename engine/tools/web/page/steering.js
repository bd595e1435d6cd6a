// Keys, mouse and touch, gathered into what the walker is asked for each frame.

const DEGREES_PER_PIXEL = 0.16, KEY_DEGREES_PER_SECOND = 100;
const RUNNING_PUSH = 0.92; // Of the stick's reach.
// Wherever else the focus is, these keep their usual jobs.
const VIEW_KEYS = ['Space', 'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'];

// Calls `move` with each event of a pointer that went down on an element, and then with null.
function onDrag(element, move) {
    let held = null;
    element.addEventListener('pointerdown', event => {
        held = event.pointerId;
        element.setPointerCapture(held);
        move(event);
    });
    element.addEventListener('pointermove', event => event.pointerId === held && move(event));
    element.addEventListener('lostpointercapture', event => event.pointerId === held && move(held = null));
}

export function createSteering(view, stick, toggleFlying) {
    const keys = new Set(), push = {forward: 0, right: 0}, turn = {across: 0, upward: 0};

    addEventListener('keydown', event => {
        const typing = event.target.matches('textarea, select');
        if (typing || event.ctrlKey || event.metaKey || event.altKey)
            return;
        if (VIEW_KEYS.includes(event.code)) {
            if (event.target !== view)
                return;
            event.preventDefault();
        }
        if (event.code === 'KeyF' && !event.repeat)
            toggleFlying();
        keys.add(event.code);
    });
    addEventListener('keyup', event => keys.delete(event.code));
    addEventListener('blur', () => keys.clear());

    let last = null;
    onDrag(view, event => {
        if (event && last) {
            turn.across += (event.clientX - last.clientX) * DEGREES_PER_PIXEL;
            turn.upward -= (event.clientY - last.clientY) * DEGREES_PER_PIXEL;
        }
        last = event;
    });

    onDrag(stick, event => {
        const {left, top, width} = stick.getBoundingClientRect(), reach = width / 2;
        const x = event ? (event.clientX - left) / reach - 1 : 0, y = event ? (event.clientY - top) / reach - 1 : 0;
        const excess = Math.max(Math.hypot(x, y), 1);
        Object.assign(push, {right: x / excess, forward: -y / excess});
        stick.style.setProperty('--x', push.right);
        stick.style.setProperty('--y', -push.forward);
    });

    const axis = (positive, negative) => keys.has(positive) - keys.has(negative);
    return seconds => {
        const wish = {
            forward: push.forward + axis('KeyW', 'KeyS'),
            right: push.right + axis('KeyD', 'KeyA'),
            up: axis('Space', 'KeyC'),
            run: keys.has('ShiftLeft') || keys.has('ShiftRight') || Math.hypot(push.forward, push.right) > RUNNING_PUSH,
            across: turn.across + axis('ArrowRight', 'ArrowLeft') * KEY_DEGREES_PER_SECOND * seconds,
            upward: turn.upward + axis('ArrowUp', 'ArrowDown') * KEY_DEGREES_PER_SECOND * seconds,
        };
        turn.across = turn.upward = 0;
        return wish;
    };
}
