// The text beside the view: a plain text area, which is clear, over a coloured copy of what it holds.

const PAUSE_MILLISECONDS = 200; // In typing, before an edit is tried.
const TOKENS = /(?<comment>(?<=^|\s)#.*)|(?<text>"[^"]*")|(?<key>[\w.]+(?=:(?:\s|$)))|(?<number>(?<![\w-])-?\d[\d.]*(?![\w-]))/g;

function colour(text) {
    const line = document.createElement('div');
    let done = 0;
    for (const match of text.matchAll(TOKENS)) {
        const token = Object.assign(document.createElement('span'), {
            className: Object.keys(match.groups).find(kind => match.groups[kind]), textContent: match[0],
        });
        line.append(text.slice(done, match.index), token);
        done = match.index + match[0].length;
    }
    line.append(text.slice(done));
    return line;
}

// From a line of Squall's log, which may start with `path:line:column:`.
export function parseProblem(level, logged) {
    const [, path, line, message] = logged.match(/^(.+?):(\d+):(?:\d+:)? (?:\w+: )?(.*)/s) ?? [];
    return {level, path, line: Number(line), message: message ?? logged};
}

export class Editor {
    #area; #copy; #status; #timer;
    #problems = [];
    path = null;

    constructor(root, onEdit) {
        this.#area = root.querySelector('textarea');
        this.#copy = root.querySelector('.copy');
        this.#status = root.querySelector('.status');
        this.#area.addEventListener('input', () => {
            const path = this.path, text = this.#area.value;
            this.#paint();
            clearTimeout(this.#timer);
            this.#timer = setTimeout(() => onEdit(path, text), PAUSE_MILLISECONDS);
        });
        this.#status.addEventListener('click', () => this.#goToProblem());
    }

    open(path, text) {
        this.path = path;
        this.#area.value = text;
        this.#area.disabled = false;
        this.#area.parentElement.parentElement.scrollTo(0, 0);
        this.report(this.#problems);
    }

    report(problems) {
        this.#problems = [...problems].sort((a, b) => (b.level === 'error') - (a.level === 'error'));
        const [first] = this.#problems;
        const file = first?.path === this.path ? 'Line' : `${first?.path?.split('/').pop()}, line`;
        this.#status.dataset.level = first?.level ?? 'fine';
        this.#status.textContent = !first ? 'Edit anything: the view follows as you type.'
            : first.path ? `${file} ${first.line}: ${first.message}` : first.message;
        this.#paint();
    }

    #paint() {
        this.#copy.replaceChildren(...this.#area.value.split('\n').map(colour));
        for (const problem of this.#problems.filter(({path}) => path === this.path))
            this.#lineOf(problem).classList.add(problem.level);
    }

    // What is found missing at the end of the text is put one line past it.
    #lineOf(problem) {
        return this.#copy.children[problem.line - 1] ?? this.#copy.lastElementChild;
    }

    #goToProblem() {
        const [first] = this.#problems;
        if (first?.path !== this.path)
            return;
        const start = this.#area.value.split('\n', first.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
        this.#area.setSelectionRange(start, start);
        this.#area.focus({preventScroll: true});
        this.#lineOf(first).scrollIntoView({block: 'nearest'});
    }
}
