-- From version 1 to 2. Every view of version 1, and every column but the words of findings, keeps its meaning.

DROP VIEW results;
DROP VIEW entry_status;
DROP VIEW entry_facts;
DROP TRIGGER final_runs;

-- Authors

-- One row for each person. It holds no contact details, and is never deleted, so its number is stable.
CREATE TABLE authors (
    number       INTEGER PRIMARY KEY, -- public
    signed_up_at INTEGER,             -- NULL for one who is known only by what their entries say
    link_hash    TEXT UNIQUE,         -- SHA-256 of the token in their private link
    vouched      INTEGER NOT NULL DEFAULT 0, -- the organiser gave them a link, so they are who they say
    merged_into  INTEGER REFERENCES authors,
    disqualified INTEGER NOT NULL DEFAULT 0, -- of one who signed up, with all their entries; a trigger follows the log
    revision     INTEGER NOT NULL DEFAULT 0  -- triggers make it the highest when their entries or their choice change
) STRICT;
CREATE INDEX authors_by_revision ON authors (revision);

-- What they told on signing up. Personal data, which `forget` removes.
CREATE TABLE author_details (
    author INTEGER NOT NULL REFERENCES authors,
    field  TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (author, field)
) STRICT, WITHOUT ROWID;

-- An entry joins the author of those with its author_group, unless either came through a private link.
ALTER TABLE entries ADD COLUMN author INTEGER REFERENCES authors;
UPDATE entries SET author = numbered.author
FROM (SELECT number, dense_rank() OVER (ORDER BY first) AS author
      FROM (SELECT number, min(number) OVER (PARTITION BY coalesce(author_group, -number)) AS first FROM entries))
     AS numbered
WHERE numbered.number = entries.number;
INSERT INTO authors (number) SELECT DISTINCT author FROM entries;

DROP INDEX entries_by_author;
CREATE INDEX entries_by_group ON entries (author_group);
CREATE INDEX entries_by_author ON entries (author, received_at, number);

-- A live contest

ALTER TABLE contest ADD COLUMN jury_link_hash TEXT;

-- Uploads that no judge has examined yet. The file is the entry's zip_hash in originals.
CREATE TABLE queued_uploads (entry INTEGER PRIMARY KEY REFERENCES entries) STRICT;

-- Which entry an author wants to count; NULL for their last acceptable one. The latest row holds.
CREATE TABLE choices (
    id     INTEGER PRIMARY KEY,
    author INTEGER NOT NULL REFERENCES authors,
    entry  INTEGER REFERENCES entries,
    at     INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX choices_by_author ON choices (author);

CREATE TABLE notices (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at     INTEGER NOT NULL DEFAULT (unixepoch()),
    text   TEXT NOT NULL
) STRICT;

-- What `judge --watch` failed to do, and will try again.
CREATE TABLE faults (
    entry    INTEGER PRIMARY KEY, -- 0 for contest.ini
    at       INTEGER NOT NULL,
    retry_at INTEGER NOT NULL,
    count    INTEGER NOT NULL,
    message  TEXT NOT NULL
) STRICT;

-- Mail

-- Personal data, which `forget` removes. Only those with no ZIP or too many deserve an answer.
CREATE TABLE mails_without_entry (
    id          INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE, -- so that each is reported once
    reason      TEXT NOT NULL CHECK (reason IN ('no-zip', 'too-many', 'automatic', 'deleted', 'sent')),
    sender      TEXT,
    subject     TEXT,
    message_id  TEXT,
    received_at INTEGER,
    detail      TEXT NOT NULL, -- what `submit` said of it
    answered    INTEGER NOT NULL DEFAULT 0 -- `replies` has drafted its answer
) STRICT;

-- What the last draft for an entry told its author, as a hash of those facts.
CREATE TABLE replies (
    entry     INTEGER PRIMARY KEY REFERENCES entries,
    news_hash TEXT NOT NULL
) STRICT;

CREATE INDEX originals_by_message ON originals (message_id);

-- Findings

-- A message of base/messages.h: its key and values. Version 1 stored the sentences, which stay as they were.
ALTER TABLE findings ADD COLUMN message_json TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(message_json));
UPDATE findings SET message_json = json_object('en', message, 'bg', message_bg);
ALTER TABLE findings DROP COLUMN message;
ALTER TABLE findings DROP COLUMN message_bg;

-- Programs

-- What the judge built from an entry's sources. It runs in place of any program that was sent.
CREATE TABLE programs (
    entry         INTEGER PRIMARY KEY REFERENCES entries,
    artefact_hash TEXT NOT NULL, -- the built files and the entry's own, as a bundle; program_path is within it
    run_command   TEXT           -- its interpreter and environment, as JSON
) STRICT;

-- Of the entry's sources, as in [language NAME]. NULL for an entry from version 1.
ALTER TABLE entries ADD COLUMN language TEXT;

-- Tests

-- One row for each distinct input. A replaced test is retired, never deleted, so its runs stay.
CREATE TABLE new_tests (
    id            INTEGER PRIMARY KEY,
    input_hash    TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    role          TEXT NOT NULL CHECK (role IN ('secret', 'sample', 'live', 'withdrawn', 'retired')),
    generated     INTEGER NOT NULL, -- 0 for the organiser's own
    weight        REAL NOT NULL CHECK (weight > 0),
    family        TEXT NOT NULL,
    recipe        TEXT,             -- how `generate` made it
    seed          TEXT,             -- derived from the contest's, and as secret
    columns       INTEGER,          -- these three are NULL for a task pack
    rows          INTEGER,
    colours       INTEGER,
    bound         INTEGER,          -- proven: no solution is better
    reference     ANY,              -- the objective of the test's own solution
    solution_hash TEXT,
    answer_given  INTEGER NOT NULL DEFAULT 0, -- the solution came with the input, and no program made it
    reference_text TEXT             -- as for a run's objective_text
) STRICT;
INSERT INTO new_tests SELECT *, 0, NULL FROM tests;
DROP TABLE tests;
ALTER TABLE new_tests RENAME TO tests;
CREATE UNIQUE INDEX tests_by_name ON tests (name) WHERE role <> 'retired';

-- Each commitment that was given out, in order.
CREATE TABLE commitments (
    id           INTEGER PRIMARY KEY,
    hash         TEXT NOT NULL,
    text         TEXT NOT NULL,            -- secret until finalized
    announced_at INTEGER NOT NULL DEFAULT (unixepoch()),
    reason       TEXT NOT NULL DEFAULT ''  -- why it replaced the one before
) STRICT;

-- Version 1's commitment did not cover a pack's checker, and keeps that form only for tests up to this id.
ALTER TABLE contest ADD COLUMN last_old_test INTEGER NOT NULL DEFAULT 0;
UPDATE contest SET last_old_test = (SELECT coalesce(max(id), 0) FROM tests);

-- Runs

-- Every attempt. Rows never change, except that `prune` clears output_hash. An objective is an integer when it is
-- whole, and otherwise a real of up to 15 significant digits.
CREATE TABLE new_runs (
    id           INTEGER PRIMARY KEY,
    entry        INTEGER NOT NULL REFERENCES entries,
    test         INTEGER NOT NULL REFERENCES tests,
    limits       INTEGER NOT NULL REFERENCES limits,
    purpose      TEXT NOT NULL CHECK (purpose IN ('first', 'retry', 'rejudge', 'settle')),
    verdict      TEXT NOT NULL,
    objective    ANY CHECK ((objective IS NOT NULL) = (verdict = 'solved')),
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
INSERT INTO new_runs SELECT * FROM runs;
DROP TABLE runs;
ALTER TABLE new_runs RENAME TO runs;
CREATE INDEX runs_by_entry ON runs (entry, test);
CREATE INDEX failed_runs ON runs (id, verdict) WHERE objective IS NULL; -- spares the standings this wide table

-- The attempt that counts, with what the standings need of it. A run is due while it has no row here.
CREATE TABLE new_counted_runs (
    limits    INTEGER NOT NULL REFERENCES limits,
    test      INTEGER NOT NULL REFERENCES tests,
    entry     INTEGER NOT NULL REFERENCES entries,
    run       INTEGER NOT NULL REFERENCES runs,
    objective ANY,              -- NULL unless solved
    cpu_ms    INTEGER NOT NULL, -- the run's, or the median after `judge --settle`
    PRIMARY KEY (limits, test, entry)
) STRICT, WITHOUT ROWID;
INSERT INTO new_counted_runs SELECT * FROM counted_runs;
DROP TABLE counted_runs;
ALTER TABLE new_counted_runs RENAME TO counted_runs;

-- The objective as a pack's checker wrote it, unless that is a plain whole number.
ALTER TABLE runs ADD COLUMN objective_text TEXT;
CREATE INDEX runs_with_text ON runs (id, entry, test, objective_text) WHERE objective_text IS NOT NULL;

-- The checker that ruled on the run; NULL for a run from version 1.
ALTER TABLE runs ADD COLUMN checker_digest TEXT;

-- How long the run's core went to others, stolen time and pauses included, and whether that was too long.
ALTER TABLE runs ADD COLUMN disturbance_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN disturbed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX disturbed_runs ON runs (id, entry, test) WHERE disturbed;

-- The jury

-- The latest mark under each criterion of [marks]. The log keeps the earlier ones.
CREATE TABLE marks (
    entry       INTEGER NOT NULL REFERENCES entries,
    criterion   TEXT NOT NULL,
    micropoints INTEGER NOT NULL,
    PRIMARY KEY (entry, criterion)
) STRICT, WITHOUT ROWID;

-- Whether an entry is in a [category], where that does not follow from its author's fields.
CREATE TABLE memberships (
    entry    INTEGER NOT NULL REFERENCES entries,
    category TEXT NOT NULL,
    member   INTEGER NOT NULL,
    PRIMARY KEY (entry, category)
) STRICT, WITHOUT ROWID;

-- The flags of an entry that the jury has accepted, by the topic of their findings.
CREATE TABLE approvals (
    entry INTEGER NOT NULL REFERENCES entries,
    topic TEXT NOT NULL,
    PRIMARY KEY (entry, topic)
) STRICT, WITHOUT ROWID;
WITH phrases (topic, phrase) AS (VALUES ('sources', 'sources that did not compile'), ('doc', 'flagged documentation'),
                                        ('author', 'flagged contact details'))
INSERT INTO approvals SELECT DISTINCT entry, topic FROM log, phrases WHERE action = 'approve' AND instr(detail, phrase);

-- The documentation that the final site shows, as a cleaned page in the store.
CREATE TABLE write_ups (
    entry INTEGER PRIMARY KEY REFERENCES entries,
    hash  TEXT NOT NULL
) STRICT;

-- Who did it; empty for a command.
ALTER TABLE log ADD COLUMN actor TEXT NOT NULL DEFAULT '';

-- Under schema 1 the jury was promised that only an adjustment's reason is published, and that without entries' ids.
ALTER TABLE log ADD COLUMN confidential INTEGER NOT NULL DEFAULT 0;
UPDATE log SET confidential = 1;

-- Views

CREATE VIEW entry_facts AS
SELECT number, author_group, received_at,
       EXISTS (SELECT 1 FROM findings WHERE entry = number AND severity = 'problem') AS rejected,
       coalesce((SELECT disqualified FROM authors WHERE authors.number = author AND signed_up_at),
                EXISTS (SELECT 1 FROM log AS done WHERE entry = number AND action = 'disqualify' AND NOT EXISTS
                        (SELECT 1 FROM log WHERE entry = number AND action = 'reinstate' AND log.id > done.id))) AS disqualified,
       EXISTS (SELECT 1 FROM log AS done WHERE entry = number AND action = 'exhibit' AND NOT EXISTS
               (SELECT 1 FROM log WHERE entry = number AND action = 'compete' AND log.id > done.id)) AS exhibition,
       dated AND coalesce(received_at > (SELECT deadline FROM contest), 0)
           AND NOT EXISTS (SELECT 1 FROM log WHERE entry = number AND action = 'admit') AS late,
       -- No entry up to this number replaces it, but one that is sent after the jury's decision does.
       (SELECT coalesce(max(last_entry), 0) FROM log WHERE entry = number AND action = 'restore') AS restored_past,
       author,
       EXISTS (SELECT 1 FROM queued_uploads WHERE entry = number) AS queued
FROM entries;

-- Those that can count, and so replace another.
CREATE VIEW acceptable_entries AS
SELECT number, author, received_at, disqualified FROM entry_facts WHERE NOT (queued OR rejected OR exhibition OR late);

-- has_later is apart from latest, which would pass an author's rejected last entries once for each earlier one.
-- status is counted, queued, rejected, disqualified, exhibition, late or replaced.
CREATE VIEW entry_status AS
SELECT number,
       CASE WHEN queued THEN 'queued'
            WHEN rejected THEN 'rejected'
            WHEN disqualified THEN 'disqualified'
            WHEN exhibition THEN 'exhibition'
            WHEN late THEN 'late'
            WHEN coalesce(chosen <> number, has_later) THEN 'replaced'
            ELSE 'counted' END AS status,
       iif(queued OR rejected OR exhibition OR late, NULL, nullif(coalesce(chosen, latest), number)) AS replaced_by
FROM (SELECT *,
             (SELECT iif(chosen.number > own.restored_past, chosen.number, own.number)
              FROM acceptable_entries AS chosen
              WHERE chosen.number = (SELECT entry FROM choices WHERE author = own.author ORDER BY id DESC)) AS chosen,
             -- In two parts, since the index cannot seek by both columns, and many entries may share a second.
             EXISTS (SELECT 1 FROM acceptable_entries AS later
                     WHERE later.author = own.author AND later.received_at = own.received_at
                       AND later.number > max(own.number, own.restored_past))
                 OR EXISTS (SELECT 1 FROM acceptable_entries AS later
                            WHERE later.author = own.author AND later.received_at > own.received_at
                              AND later.number > own.restored_past) AS has_later,
             (SELECT later.number FROM acceptable_entries AS later
              WHERE later.author = own.author AND later.number > own.restored_past
                AND (later.received_at, later.number) > (own.received_at, own.number)
              ORDER BY later.received_at DESC, later.number DESC) AS latest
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
CREATE TRIGGER final_tests BEFORE INSERT ON tests WHEN (SELECT finalized_at FROM contest)
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;

CREATE TRIGGER final_runs BEFORE INSERT ON runs
WHEN (SELECT finalized_at FROM contest) AND (SELECT role FROM tests WHERE id = NEW.test) IN ('secret', 'withdrawn')
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;

DROP TRIGGER final_log;
CREATE TRIGGER final_log BEFORE INSERT ON log
WHEN (SELECT finalized_at FROM contest)
 AND NEW.action NOT IN ('finalize', 'reopen', 'settings', 'forget', 'prune', 'link', 'notice', 'write-up')
BEGIN SELECT RAISE(ABORT, 'the standings are final; use reopen first'); END;

CREATE TRIGGER author_disqualified AFTER INSERT ON log WHEN NEW.action IN ('disqualify', 'reinstate')
BEGIN
    UPDATE authors SET disqualified = NEW.action = 'disqualify'
    WHERE number = (SELECT author FROM entries WHERE number = NEW.entry) AND signed_up_at;
END;

CREATE TRIGGER entry_changed AFTER UPDATE ON entries
BEGIN UPDATE authors SET revision = (SELECT max(revision) + 1 FROM authors) WHERE number IN (OLD.author, NEW.author); END;

CREATE TRIGGER choice_made AFTER INSERT ON choices
BEGIN UPDATE authors SET revision = (SELECT max(revision) + 1 FROM authors) WHERE number = NEW.author; END;

CREATE TRIGGER entry_decided AFTER INSERT ON log WHEN NEW.entry IS NOT NULL
BEGIN
    UPDATE authors SET revision = (SELECT max(revision) + 1 FROM authors)
    WHERE number = (SELECT author FROM entries WHERE number = NEW.entry);
END;
