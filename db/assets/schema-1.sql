-- Version 1 of contest.db; docs/database.md explains it.
-- Only facts are stored. Points, ranks and an entry's status are derived when asked for.
-- Times are Unix seconds. A column named *_hash is the SHA-256 of a file in store/.

CREATE TABLE limits (
    id            INTEGER PRIMARY KEY,
    cpu_ms        INTEGER NOT NULL,
    wall_ms       INTEGER NOT NULL,
    memory_bytes  INTEGER NOT NULL,
    output_bytes  INTEGER NOT NULL,
    threads       INTEGER NOT NULL,
    files         INTEGER NOT NULL,
    strict_exit   INTEGER NOT NULL,
    strict_format INTEGER NOT NULL,
    UNIQUE (cpu_ms, wall_ms, memory_bytes, output_bytes, threads, files, strict_exit, strict_format)
) STRICT;

-- One row. The four columns after id follow contest.ini and the task whenever a command opens the contest.
CREATE TABLE contest (
    id             INTEGER PRIMARY KEY CHECK (id = 1),
    settings       TEXT,
    deadline       INTEGER,
    limits         INTEGER REFERENCES limits,
    more_is_better INTEGER NOT NULL DEFAULT 0,
    created_at     INTEGER NOT NULL DEFAULT (unixepoch()),
    finalized_at   INTEGER,
    seed           TEXT,                                             -- secret until finalized
    salt           TEXT NOT NULL DEFAULT (lower(hex(randomblob(16)))) -- of the commitment; secret too
) STRICT;
INSERT INTO contest (id) VALUES (1);

CREATE TABLE entries (
    number         INTEGER PRIMARY KEY,  -- public
    id             TEXT NOT NULL UNIQUE, -- for the organiser
    name           TEXT,                 -- the author's public name; NULL when it is not known
    fingerprint    TEXT NOT NULL UNIQUE, -- of the ZIP and how it came, so that nothing is taken in twice
    received_at    INTEGER NOT NULL,
    dated          INTEGER NOT NULL,     -- 0 for a loose ZIP, which is on time whenever it is submitted
    author_group   INTEGER,              -- equal for entries whose name and address both match
    bundle_hash    TEXT,                 -- the entry's files, less author.html
    program_path   TEXT,                 -- within the bundle
    program_kind   TEXT,
    program_digest TEXT,                 -- SHA-256 of the program's file
    program_choice TEXT,                 -- why that file was chosen
    doc_path       TEXT,                 -- within the bundle
    build_status   TEXT CHECK (build_status IN ('compiles', 'fails', 'no-compiler')),
    build_log      TEXT
) STRICT;
CREATE INDEX entries_by_author ON entries (author_group);

-- What intake found. A problem rejects the entry; a warning does not.
CREATE TABLE findings (
    id         INTEGER PRIMARY KEY,
    entry      INTEGER NOT NULL REFERENCES entries,
    severity   TEXT NOT NULL CHECK (severity IN ('problem', 'warning')),
    topic      TEXT NOT NULL CHECK (topic IN ('archive', 'program', 'sources', 'doc', 'author')),
    code       TEXT NOT NULL,
    message    TEXT NOT NULL,
    message_bg TEXT NOT NULL
) STRICT;
CREATE INDEX findings_by_entry ON findings (entry, severity);

-- Personal data lies in these two tables alone, which `forget` empties.
CREATE TABLE originals (
    entry      INTEGER PRIMARY KEY REFERENCES entries,
    file_name  TEXT NOT NULL,
    zip_hash   TEXT,
    mail_hash  TEXT,
    sender     TEXT,
    subject    TEXT,
    message_id TEXT
) STRICT;

CREATE TABLE author_fields (
    entry INTEGER NOT NULL REFERENCES entries,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (entry, field)
) STRICT, WITHOUT ROWID;

-- Backups, reports and drafts written elsewhere, which `forget` cannot reach and so names.
CREATE TABLE private_copies (
    path       TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    written_at INTEGER NOT NULL
) STRICT;

-- One row for each distinct input. A replaced test is retired, never deleted, so its runs stay.
CREATE TABLE tests (
    id            INTEGER PRIMARY KEY,
    input_hash    TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    role          TEXT NOT NULL CHECK (role IN ('secret', 'sample', 'retired')),
    generated     INTEGER NOT NULL, -- 0 for the organiser's own
    weight        REAL NOT NULL CHECK (weight > 0),
    family        TEXT NOT NULL,
    recipe        TEXT,             -- how `generate` made it
    seed          TEXT,             -- derived from the contest's, and as secret
    columns       INTEGER,          -- these three are NULL for a task pack
    rows          INTEGER,
    colours       INTEGER,
    bound         INTEGER,          -- proven: no solution is better
    reference     INTEGER,          -- the objective of the test's own solution
    solution_hash TEXT
) STRICT;
CREATE UNIQUE INDEX tests_by_name ON tests (name) WHERE role <> 'retired';

-- Every attempt. Rows never change, except that `prune` clears output_hash.
CREATE TABLE runs (
    id           INTEGER PRIMARY KEY,
    entry        INTEGER NOT NULL REFERENCES entries,
    test         INTEGER NOT NULL REFERENCES tests,
    limits       INTEGER NOT NULL REFERENCES limits,
    purpose      TEXT NOT NULL CHECK (purpose IN ('first', 'retry', 'rejudge', 'settle')),
    verdict      TEXT NOT NULL,
    objective    INTEGER CHECK ((objective IS NOT NULL) = (verdict = 'solved')),
    cpu_ms       INTEGER NOT NULL,
    allowance_ms INTEGER NOT NULL DEFAULT 0,
    wall_ms      INTEGER NOT NULL,
    memory_kib   INTEGER NOT NULL,
    exit_status  INTEGER NOT NULL DEFAULT 0,
    node         TEXT NOT NULL DEFAULT '',
    ended_at     INTEGER NOT NULL DEFAULT (unixepoch()),
    output_hash  TEXT,
    message      TEXT NOT NULL DEFAULT '',
    console      TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX runs_by_entry ON runs (entry, test);
CREATE INDEX failed_runs ON runs (id, verdict) WHERE objective IS NULL; -- spares the standings this wide table

-- The attempt that counts, with what the standings need of it. A run is due while it has no row here.
CREATE TABLE counted_runs (
    limits    INTEGER NOT NULL REFERENCES limits,
    test      INTEGER NOT NULL REFERENCES tests,
    entry     INTEGER NOT NULL REFERENCES entries,
    run       INTEGER NOT NULL REFERENCES runs,
    objective INTEGER,          -- NULL unless solved
    cpu_ms    INTEGER NOT NULL, -- the run's, or the median after `judge --settle`
    PRIMARY KEY (limits, test, entry)
) STRICT, WITHOUT ROWID;

-- Decisions and events, in order. Rows are only ever added, and hold no contact details.
CREATE TABLE log (
    id          INTEGER PRIMARY KEY,
    at          INTEGER NOT NULL DEFAULT (unixepoch()),
    action      TEXT NOT NULL,
    entry       INTEGER REFERENCES entries,
    detail      TEXT NOT NULL DEFAULT '',
    reason      TEXT NOT NULL DEFAULT '',
    micropoints INTEGER NOT NULL DEFAULT 0, -- of an adjustment
    last_entry  INTEGER NOT NULL DEFAULT 0  -- the highest number that an entry had by then
) STRICT;
CREATE INDEX log_by_entry ON log (entry, action);

CREATE VIEW entry_facts AS
SELECT number, author_group, received_at,
       EXISTS (SELECT 1 FROM findings WHERE entry = number AND severity = 'problem') AS rejected,
       'disqualify' IS (SELECT action FROM log WHERE entry = number AND action IN ('disqualify', 'reinstate')
                        ORDER BY log.id DESC) AS disqualified,
       'exhibit' IS (SELECT action FROM log WHERE entry = number AND action IN ('exhibit', 'compete')
                     ORDER BY log.id DESC) AS exhibition,
       dated AND coalesce(received_at > (SELECT deadline FROM contest), 0)
           AND NOT EXISTS (SELECT 1 FROM log WHERE entry = number AND action = 'admit') AS late,
       -- No entry up to this number replaces it, but one that is sent after the jury's decision does.
       (SELECT coalesce(max(last_entry), 0) FROM log WHERE entry = number AND action = 'restore') AS restored_past
FROM entries;

-- status is counted, rejected, disqualified, exhibition, late or replaced.
CREATE VIEW entry_status AS
SELECT number,
       CASE WHEN rejected THEN 'rejected'
            WHEN disqualified THEN 'disqualified'
            WHEN exhibition THEN 'exhibition'
            WHEN late THEN 'late'
            WHEN successor IS NOT NULL THEN 'replaced'
            ELSE 'counted' END AS status,
       iif(rejected OR exhibition OR late, NULL, successor) AS replaced_by
FROM (SELECT *, (SELECT later.number FROM entry_facts AS later
                 WHERE later.author_group = own.author_group AND later.number > own.restored_past
                   AND (later.received_at, later.number) > (own.received_at, own.number)
                   AND NOT (later.rejected OR later.exhibition OR later.late)
                 ORDER BY later.received_at DESC, later.number DESC) AS successor
      FROM entry_facts AS own);

-- The runs that count under the present limits, by name.
CREATE VIEW results AS
SELECT entries.number, entries.id AS entry, tests.name AS test, tests.role, runs.verdict, counted_runs.objective,
       counted_runs.cpu_ms, runs.wall_ms, runs.memory_kib, runs.node, runs.message, runs.id AS run
FROM counted_runs
JOIN runs ON runs.id = counted_runs.run
JOIN entries ON entries.number = counted_runs.entry
JOIN tests ON tests.id = counted_runs.test
WHERE counted_runs.limits = (SELECT limits FROM contest) AND tests.role <> 'retired';

-- Commands refuse to change final standings. These also stop one that was already running at `finalize`.
CREATE TRIGGER final_entries BEFORE INSERT ON entries WHEN (SELECT finalized_at FROM contest)
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;

CREATE TRIGGER final_tests BEFORE INSERT ON tests WHEN (SELECT finalized_at FROM contest)
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;

CREATE TRIGGER final_runs BEFORE INSERT ON runs
WHEN (SELECT finalized_at FROM contest) AND (SELECT role FROM tests WHERE id = NEW.test) = 'secret'
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;

CREATE TRIGGER final_log BEFORE INSERT ON log
WHEN (SELECT finalized_at FROM contest) AND NEW.action NOT IN ('finalize', 'reopen', 'settings', 'forget', 'prune')
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;
