// Building elements. Strings always become text, never markup.
import { loadFile } from './data.js';
import { formatCount, say, sayNumber } from './words.js';

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function dress(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') element.addEventListener(name.replace(/^on/, ''), value);
        else if (name === 'style') element.style.cssText = String(value); // a strict security policy refuses the attribute
        else if (value || value === 0) element.setAttribute(name, value === true ? '' : String(value));
    }
    for (const child of children) if (child) element.append(child);
    return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {Child[]} children */
export function make(tag, attributes = {}, ...children) {
    return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function makeSvg(tag, attributes = {}, ...children) {
    return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** An element that the page is known to have. @param {string} selector @returns {HTMLElement} */
export function find(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} page @param {Record<string, string | number>} values */
export function address(page, values) {
    return `${page}.html#${new URLSearchParams(Object.entries(values).map(([key, value]) => [key, String(value)]))}`;
}

/** @param {import('./data.js').Entry} entry */
export const entryLink = entry => make('span', { class: 'entrant' },
    make('a', { href: address('entry', { entry: entry.number }) }, make('bdi', {}, entry.name)), ' ', make('small', {}, sayNumber(entry)));

/** @param {import('./data.js').Test} test */
export const testLink = test => make('a', { href: address('test', { test: test.name }) }, test.name);

/** Names the page, in its heading and its tab. @param {Child} kicker @param {string} title @param {Child[]} lead */
export function heading(kicker, title, ...lead) {
    document.title = `${title} · ${find('.brand').textContent}`;
    return make('header', {},
        make('p', { class: 'kicker' }, kicker),
        make('h1', {}, make('bdi', {}, title)),
        lead.some(Boolean) && make('p', { class: 'lead' }, ...lead));
}

/** A row of large figures. @param {([string, Child] | false)[]} pairs */
export function figures(pairs) {
    return make('dl', { class: 'figures' },
        ...pairs.map(pair => pair && make('div', {}, make('dt', {}, pair[0]), make('dd', {}, pair[1]))));
}

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child | Child[]} cell
 * @property {string} [class] "number", or "wide" for a cell that takes a whole line on a phone
 */

export const MOST_SHOWN_ROWS = 500;

/** A table's body, and a menu for its parts if it is too long to lay out at once.
 * @template Row @param {Row[]} rows @param {(row: Row) => HTMLElement} makeRow @param {number} chosen a row to point out */
export function longBody(rows, makeRow, chosen = -1) {
    const body = make('tbody'), starts = [...rows.keys()].filter(i => i % MOST_SHOWN_ROWS === 0);
    const menu = make('select', { autocomplete: 'off', onchange: () => show() }, ...starts.map(start =>
        make('option', { value: start, selected: start === chosen - chosen % MOST_SHOWN_ROWS },
            `${formatCount(start + 1)}–${formatCount(Math.min(start + MOST_SHOWN_ROWS, rows.length))}`)));
    const show = () => {
        const start = Number(menu.value);
        body.replaceChildren(...rows.slice(start, start + MOST_SHOWN_ROWS).map(makeRow));
        body.children[chosen - start]?.classList.add('chosen');
    };
    show();
    return { body, menu: starts.length > 1 && make('p', { class: 'tools' }, make('label', {}, say('rows_shown', { all: rows.length }), menu)) };
}

/** A table whose first column names the rows. On a phone each row becomes a card.
 * @template Row @param {(Column<Row> | false)[]} wanted @param {Row[]} rows @param {number} [chosen] a row to point out */
export function dataTable(wanted, rows, chosen) {
    const columns = wanted.filter(column => column !== false);
    const head = columns.map(column => make('th', { scope: 'col', class: column.class }, column.title));
    const { body, menu } = longBody(rows, row => make('tr', {}, ...columns.map((column, i) =>
        make(i ? 'td' : 'th', { scope: !i && 'row', class: column.class, 'data-label': i ? column.title : null },
            ...[column.cell(row)].flat()))), chosen);
    const inCard = columns.slice(1).filter(column => !/wide|action/.test(column.class ?? '')).length;
    return make('div', { class: 'scroll', style: `--across: ${inCard === 4 ? 4 : 3}` },
        menu, make('table', { class: 'cards' }, make('thead', {}, make('tr', {}, ...head)), body));
}

/** Calls `draw` once the element has a width, and whenever that changes. @param {Element} element @param {() => void} draw */
export function onWidth(element, draw) {
    let width = 0;
    new ResizeObserver(() => {
        if (element.clientWidth && element.clientWidth !== width) requestAnimationFrame(draw);
        width = element.clientWidth;
    }).observe(element);
}

export const loadingNote = () => make('p', { class: 'loading muted', role: 'status' }, say('loading'), make('progress'));

/** @param {string} name */
export const loadFailure = name => make('p', { class: 'notice failure', role: 'alert' }, say('cannot_load', { name }));

/** Stands for content that is still loading, so that the rest of the page need not wait. @param {Promise<Child[]>} content */
export function whenLoaded(content) {
    const place = make('div', {}, loadingNote());
    content.catch(error => [loadFailure(error.message)]).then(children => place.replaceChildren(make('div', {}, ...children)));
    return place;
}

/** @param {string} name @param {string} hash of a file that the site carries */
export function downloadButton(name, hash, label = say('download', { name })) {
    const failure = loadFailure(name);
    const onclick = async () => {
        if (button.ariaBusy) return;
        failure.remove();
        button.textContent = say('loading');
        button.ariaBusy = 'true';
        const bytes = await loadFile(hash).catch(() => null);
        button.textContent = label;
        button.ariaBusy = null;
        if (!bytes) return button.after(failure);
        const href = URL.createObjectURL(new Blob([bytes]));
        make('a', { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
    };
    const button = make('button', { class: 'screen-only', onclick }, label);
    return button;
}
