/* A contest under a program that runs for weeks, and opens it for each small job. */
#pragma once

#include "contest/contest.h"

/* Opens the contest with the settings that are in force, and never reads contest.ini: `judge --watch` and the other
 * commands put changes in force. It has a database handle of its own, so any thread may call it. It waits while a
 * command such as `forget` wants the contest to itself, so close it soon, and never open a second meanwhile.
 * `actor`, such as "jury", is logged with whatever is done through it, and may be NULL. */
struct contest *contest_visit(const char *folder, const char *actor, struct error *error);

/* A visit that holds up no command and waits for none, so it may stay open, but only to read the database. Meanwhile
 * the end of other visits leaves the write-ahead log in place, which makes them much cheaper. */
struct contest *contest_keep_ready(const char *folder, struct error *error);

/* Reads `state` again, and replaces `settings` if those in force have changed. Keep `parsed`, which is empty at first,
 * from one call to the next. */
bool contest_catch_up(struct contest *contest, struct hash *parsed, struct error *error);

/* Puts contest.ini in force where nobody is there to see the outcome. It refuses a file that is invalid or may be half
 * saved: one without a line end at its end, or that lacks a key which is in force. The next command takes the latter.
 */
bool contest_take_up_settings(struct contest *contest, struct error *error);
