// The site's data (docs/site.md). It arrives in scripts, the only files that a page on file:// may load.

/**
 * @typedef {object} Contest
 * @property {string} title
 * @property {boolean} final
 * @property {{objective: string, more_is_better: boolean, built_in: boolean, right_or_wrong?: boolean}} task
 * @property {{strict_format: boolean}} limits
 * @property {string[]} prizes
 * @property {{name: string, title: string}[]} categories
 * @property {number} points_decimals
 * @property {boolean} time_breaks_ties
 * @property {boolean} points_add_up
 *
 * @typedef {object} Test
 * @property {string} name
 * @property {number} weight
 * @property {?string} family
 * @property {?number} columns
 * @property {?number} rows
 * @property {?number} colours
 * @property {?number} lower_bound
 * @property {?number} reference
 * @property {string} [reference_text]
 * @property {?string} board
 * @property {?string} solution
 * @property {?number} best
 * @property {string} [best_text]
 * @property {number} solved
 *
 * @typedef {object} Run
 * @property {?string} verdict null while the run is pending
 * @property {?number} objective
 * @property {string} [objective_text] as the checker wrote it
 * @property {number} cpu_ms
 * @property {number} memory_kib
 * @property {?string} message
 * @property {?string} output
 * @property {boolean} output_published
 * @property {string} [left_out] why the output did not fit the site
 * @property {string} [picture]
 * @property {number} points
 * @property {?string} working
 *
 * @typedef {object} Entry
 * @property {number} number
 * @property {string} name
 * @property {string} status
 * @property {?number} rank
 * @property {?number} prize
 * @property {boolean} prize_tied
 * @property {number} points
 * @property {number} test_points
 * @property {{points: number, reason: string}[]} adjustments
 * @property {{name: string, points: number}[]} marks
 * @property {string[]} categories
 * @property {{title: string, rank: number, award: ?string}[]} placings
 * @property {?string} write_up
 * @property {number} solved
 * @property {number} time_ms
 * @property {boolean} placed_by_time
 * @property {?number} mean_cpu_ms
 * @property {?number} mean_ratio
 * @property {(number | string | null)[]} heat for each test: the points if it is solved, or else the verdict
 *
 * @typedef {{contest: Contest, tests: Test[], entries: Entry[]}} Standings
 */

/** What the data scripts have put there so far. @type {Record<string, any>} */
export const store = (/** @type {any} */ (globalThis).shiftjudgeData ??= {});

/** @param {string} key @param {string} path @returns {Promise<any>} */
function loadScript(key, path) {
    return new Promise((resolve, reject) => {
        const script = document.createElement('script');
        script.src = path;
        script.onload = script.onerror = () => {
            script.remove();
            if (key in store) resolve(store[key]);
            else reject(new Error(path));
        };
        document.head.append(script);
    });
}

/** @param {string} key */
async function loadData(key) {
    return store[key] ?? loadScript(key, `data/${key}.js?${document.body.dataset.stamp}`);
}

/** @returns {Promise<Standings>} */
export const loadStandings = () => loadData('standings');

/** One run for each test. @param {Entry} entry @returns {Promise<Run[]>} */
export const loadEntryRuns = entry => loadData(`entry-${entry.number}`);

/** One run for each entry. @param {number} index @returns {Promise<Run[]>} */
export const loadTestRuns = index => loadData(`test-${index + 1}`);

/** A board or a solution, as gzip in base64. @param {string} hash @returns {Promise<string>} */
export async function loadPacked(hash) {
    const packed = await loadScript(hash, `files/${hash}.js`);
    delete store[hash];
    return packed;
}

const UNPACKED_CHARACTERS = 1 << 17; // at a time, and then to the end of the line

/** @param {string} lines of base64 @returns {ReadableStream<Uint8Array<ArrayBuffer>>} */
export function unpack(lines) {
    let at = 0;
    return new ReadableStream({
        pull(stream) {
            if (at >= lines.length) return stream.close();
            const text = atob(lines.slice(at, at = lines.indexOf('\n', at + UNPACKED_CHARACTERS) + 1 || lines.length)), packed = new Uint8Array(text.length);
            for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
            stream.enqueue(packed);
        },
    }).pipeThrough(new DecompressionStream('gzip'));
}

/** A file that is missing or damaged gives an error that holds its path. @param {string} hash */
export async function loadFile(hash) {
    try {
        return new Uint8Array(await new Response(unpack(await loadPacked(hash))).arrayBuffer());
    } catch (cause) {
        throw new Error(`files/${hash}.js`, { cause });
    }
}
