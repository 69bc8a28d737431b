/* Standings written as text, for the tests of scoring/. */
#pragma once

#include "scoring/standings.h"
#include "tests/support/unit.h"

#include <stdlib.h>

static inline struct scoring_rules sample_rules(const char *formula)
{
    return (struct scoring_rules){.formula = formula, .objective_name = "moves", .time_limit_ms = 10000, .prizes = 3};
}

/* "MOVES", "MOVES@CPU_MS", "x" for an unsolved run, or "?" for none yet. */
static inline struct standings_run sample_run(const char *word)
{
    char *rest;
    struct standings_run run = {.judged = *word != '?', .objective = strtoll(word, &rest, 10)};
    run.verdict = *word == 'x' ? VERDICT_UNSOLVED : VERDICT_SOLVED;
    run.cpu_ms = *rest == '@' ? (int32_t)strtol(rest + 1, NULL, 10) : 0;
    return run;
}

/* `text` holds entries, numbered from 1 and parted by "|", each a list of runs. A leading "E" marks an exhibition
 * and "D" a disqualified entry. The tests are named a, b, c and so on. The result is not yet scored. */
static inline struct standings *sample_unscored(struct scoring_rules rules, const char *text)
{
    g_auto(GStrv) rows = g_strsplit(text, "|", -1);
    g_auto(GStrv) first = g_strsplit(g_strstrip(rows[0]), " ", -1);
    struct standings *standings = standings_new(&rules, g_strv_length(first), g_strv_length(rows));
    for (size_t t = 0; t < standings->test_count; t++)
        standings->tests[t].name = standings_keep(standings, (char[]){(char)('a' + t % 26), '\0'});
    for (size_t e = 0; rows[e]; e++) {
        struct standings_entry *entry = &standings->entries[e];
        const char *row = g_strstrip(rows[e]);
        entry->number = (int64_t)e + 1;
        entry->id = entry->name = "sample";
        entry->counts = !g_ascii_isupper(*row);
        entry->exhibition = *row == 'E';
        entry->status = entry->counts ? "judged" : entry->exhibition ? "exhibition" : "disqualified";
        g_auto(GStrv) words = g_strsplit(row + !entry->counts, " ", -1);
        for (size_t t = 0; t < standings->test_count; t++)
            entry->runs[t] = sample_run(words[t]);
    }
    return standings;
}

static inline struct standings *sample_scored(struct standings *standings)
{
    struct error error;
    assert_ok(standings_score(standings, &error), &error);
    return standings;
}

static inline struct standings *sample_standings(const char *formula, const char *text)
{
    return sample_scored(sample_unscored(sample_rules(formula), text));
}
