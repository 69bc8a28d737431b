/* Points and ranks, worked out from the runs that count. They are never stored.
 *
 * contest_standings (contest/standings.h) gives a contest's. Without a contest: call standings_new, fill in the
 * fields marked "given" and call standings_score. All points are whole millionths. */
#pragma once

#include "base/awards.h"
#include "base/error.h"
#include "base/run_facts.h"
#include "base/units.h"

enum {
    MILLIONTHS = 1000000,  /* in one point */
    MOST_POINTS = 1000000, /* for one run, or in one adjustment */
    FREE_TIME_MS = 100,    /* the CPU time of a run that costs no points */
    OVERALL = -1,          /* in place of a category */
    NOT_KNOWN = -1         /* in place of a bound, a best result or a time */
};

/* The strings must outlive the standings, or come from standings_keep. */
struct scoring_rules {
    const char *formula;        /* a preset's name or an SQL expression */
    const char *objective_name; /* "moves" */
    bool more_is_better;
    int64_t time_limit_ms;
    int prizes;      /* how many named prizes there are */
    int consolation; /* and how many consolation prizes after them */
};

struct standings_test {
    /* given */
    int64_t id; /* in the database */
    const char *name;
    double weight;
    double lower_bound, reference; /* or NOT_KNOWN */
    const char *reference_text;    /* see base/objective.h */
    /* worked out, from the entries that count */
    double best;        /* this and the next are NOT_KNOWN when none solved it */
    int64_t fastest_ms; /* beyond the free time */
    int solved;
    const char *best_text;
};

/* There are millions of these, so the fields leave no gaps. */
struct standings_run {
    /* given */
    bool judged;    /* otherwise there is no run yet, and the rest is zero */
    bool disturbed; /* the machine was too busy for it to be trusted */
    enum verdict verdict : 16;
    int32_t cpu_ms;             /* the time that counts: after `judge --settle`, a median */
    int64_t id;                 /* the attempt's, in the database */
    double objective;           /* meaningful only when solved */
    const char *objective_text; /* see base/objective.h */
    int32_t wall_ms, memory_kib;
    const char *message; /* may be NULL */
    /* worked out */
    int64_t points;
};

/* An entry in one category. */
struct placing {
    bool member;     /* given */
    bool prize_tied; /* worked out, as for the entry but among the members */
    int rank, prize;
};

struct standings_entry {
    /* given */
    int64_t number;
    int64_t author;
    const char *id;             /* never published */
    const char *name;           /* the author's public name */
    const char *language;       /* of its sources; may be NULL */
    const char *status;         /* "judged", "pending", "rejected", "late", "replaced", "disqualified" and so on */
    bool nameless;              /* `name` only stands in for one */
    bool counts;                /* judged or pending: it is ranked, and can set `best` */
    bool exhibition;            /* it gets points, but no rank */
    int64_t adjustment;         /* the jury's points, its marks included */
    struct standings_run *runs; /* one for each test, in the tests' order; made by standings_new */
    int64_t received_at;        /* Unix seconds */
    GPtrArray *problems;        /* of char *: what was wrong with the ZIP. May be NULL; freed with the standings */
    unsigned marked;            /* a bit for each criterion; see entry_add_mark */
    int64_t marks[MOST_CRITERIA];
    struct placing placings[MOST_CATEGORIES];
    /* worked out; zero for an entry that neither counts nor is an exhibition */
    int64_t test_points; /* the weighted mean, or sum */
    int64_t points;      /* with the adjustment */
    int64_t time_ms;     /* beyond the free time, summed over the solved tests */
    int solved, pending, disturbed;
    int rank;        /* from 1, shared by equals; 0 unless it counts */
    int prize;       /* 0 for none, then 1 to rules.prizes; rules.prizes + 1 is a consolation prize */
    bool prize_tied; /* it shares its rank, and the places so taken do not all win the same */
};

struct standings {
    struct scoring_rules rules;
    struct standings_test *tests;
    size_t test_count;
    /* After standings_score: the ranked ones, best first, then the exhibitions, then the rest. Equals go by number. */
    struct standings_entry *entries;
    size_t entry_count;
    bool final;                   /* given: the jury has finalized them */
    struct criteria criteria;     /* given */
    struct categories categories; /* given */
    /* NULL unless these are one category's (scoring/categories.h) */
    const struct standings *whole;
    const struct category *category;
    /* worked out */
    size_t ranked_count;
    size_t pending_runs, disturbed_runs; /* of counted and exhibition entries */
    int weight_units;                    /* a total counts weights in whole units, this many to 1 */
    struct formula *formula;             /* scoring/formula.h */
    /* private */
    struct standings_run *all_runs;
    GStringChunk *texts;
};

/* Everything is zero, but for each test's weight of 1 and unknown bounds. */
struct standings *standings_new(const struct scoring_rules *rules, size_t test_count, size_t entry_count);
void standings_free(struct standings *standings);
SCOPED_POINTER(standings, standings_free)

/* A copy that lives as long as the standings. NULL stays NULL. */
const char *standings_keep(struct standings *standings, const char *text);

/* Works out all that is not given, and sorts the entries. Fails on a bad formula, or one that gives some run no
 * points or negative ones. May be called again after a change. */
bool standings_score(struct standings *standings, struct error *error);

/* NULL if there is none. */
const struct standings_entry *standings_find(const struct standings *standings, int64_t number);

/* Where an entry stands, such as "judged; rank 2 of 9; 97.31 points; prize 2 (tie)". */
char *standings_describe(const struct standings *standings, const struct standings_entry *entry);

/* How the points of a solved run come about, such as "100 × 3 ÷ 4 × (1 − 0.2 × 0.25 ÷ 10)". */
char *standings_working(const struct standings *standings, size_t test, const struct standings_run *run);

/* A standings_entry.prize as exports give it: "" for none, "1", "2" and so on, or "consolation". */
struct label prize_label(const struct scoring_rules *rules, int prize);

/* The same for readers: "", "prize 1" or "consolation". */
struct label prize_title(const struct scoring_rules *rules, int prize);

/* Whether runs that are still to come may change them. */
static inline bool standings_are_provisional(const struct standings *standings)
{
    return !standings->final && (standings->pending_runs > 0 || standings->test_count == 0);
}

static inline bool run_is_solved(const struct standings_run *run)
{
    return run->judged && run->verdict == VERDICT_SOLVED;
}

static inline bool entry_is_scored(const struct standings_entry *entry)
{
    return entry->counts || entry->exhibition;
}

static inline void entry_add_mark(struct standings_entry *entry, int criterion, int64_t points)
{
    entry->marked |= 1U << criterion;
    entry->marks[criterion] = points;
    entry->adjustment += points;
}

static inline bool entry_has_mark(const struct standings_entry *entry, int criterion)
{
    return entry->marked >> criterion & 1;
}

/* The part of a run's CPU time that costs points. */
static inline int64_t time_beyond_free(int64_t cpu_ms)
{
    return MAX(cpu_ms - FREE_TIME_MS, 0);
}
