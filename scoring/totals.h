/* From runs to totals and their order: the steps that the standings share with the questions of "what if". */
#pragma once

#include "scoring/formula.h"

#include <math.h>

/* What orders two entries. */
struct total {
    int64_t points;
    int64_t time_ms; /* zero unless the formula breaks ties by time */
};

/* Negative when `a` is the better, and zero for a tie. */
static inline int total_compare(struct total a, struct total b)
{
    if (a.points != b.points)
        return a.points > b.points ? -1 : 1;
    return (a.time_ms > b.time_ms) - (a.time_ms < b.time_ms);
}

static inline struct total total_make(const struct standings *standings, int64_t points, int64_t time_ms)
{
    return (struct total){points, formula_breaks_ties_by_time(standings->formula) ? time_ms : 0};
}

/* A weighted mean, or sum, in whole numbers, so that the order of its terms cannot matter. */
struct mean {
    __int128 sum;
    __int128 weights;
};

static inline int64_t weight_in_total(const struct standings *standings, size_t test)
{
    return MAX(llround(standings->tests[test].weight * standings->weight_units), 1);
}

static inline void mean_add(struct mean *mean, int64_t points, int64_t weight)
{
    mean->sum += (__int128)points * weight;
    mean->weights += weight;
}

static inline int64_t mean_value(const struct standings *standings, const struct mean *mean)
{
    const __int128 divisor = formula_adds(standings->formula) ? standings->weight_units : mean->weights;
    return divisor ? (int64_t)MIN((mean->sum + divisor / 2) / divisor, INT64_MAX / 2) : 0;
}

/* What the formula is given for a solved run. Where only an exhibition entry solved a test, its own run is the best. */
static inline struct formula_inputs run_inputs(const struct standings_test *test, const struct standings_run *run)
{
    const int64_t time_ms = time_beyond_free(run->cpu_ms);
    return (struct formula_inputs){
        .objective = run->objective,
        .best = test->solved ? test->best : run->objective,
        .lower_bound = test->lower_bound,
        .reference = test->reference,
        .time_ms = time_ms,
        .fastest_ms = test->solved ? test->fastest_ms : time_ms,
    };
}

/* An entry wins nothing just for taking part. */
static inline bool entry_may_win(const struct standings_entry *entry)
{
    return entry->test_points > 0 || entry->points > 0;
}

/* What a place wins, counted as standings_entry.prize. */
static inline int place_prize(const struct scoring_rules *rules, size_t place)
{
    if (place <= (size_t)rules->prizes)
        return (int)place;
    return place <= (size_t)rules->prizes + rules->consolation ? rules->prizes + 1 : 0;
}
