#include "scoring/standings.h"

#include "scoring/categories.h"
#include "scoring/points.h"
#include "scoring/totals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20
};

/* Millions of runs are filled in across the rows. In small pages, the faults would be much of the time of `rank`. */
static struct standings_run *allocate_runs(size_t count)
{
    struct standings_run *runs = g_new0(struct standings_run, count + 1);
    const size_t size = count * sizeof *runs, unaligned = -(uintptr_t)runs % HUGE_PAGE_BYTES;
    if (size > unaligned + HUGE_PAGE_BYTES)
        madvise((char *)runs + unaligned, size - unaligned, MADV_HUGEPAGE); /* only a hint, so it may fail */
    return runs;
}

struct standings *standings_new(const struct scoring_rules *rules, size_t test_count, size_t entry_count)
{
    struct standings *standings = g_new(struct standings, 1);
    *standings = (struct standings){
        .rules = *rules,
        .tests = g_new(struct standings_test, test_count),
        .test_count = test_count,
        .entries = g_new0(struct standings_entry, entry_count + 1),
        .entry_count = entry_count,
        .all_runs = allocate_runs(entry_count * test_count),
        .texts = g_string_chunk_new(1 << 16),
    };
    for (size_t t = 0; t < test_count; t++)
        standings->tests[t] = (struct standings_test){.weight = 1, .lower_bound = NOT_KNOWN, .reference = NOT_KNOWN};
    for (size_t e = 0; e < entry_count; e++)
        standings->entries[e].runs = standings->all_runs + e * test_count;
    return standings;
}

void standings_free(struct standings *standings)
{
    if (!standings->whole) {
        g_clear_pointer(&standings->formula, formula_free);
        for (size_t e = 0; e < standings->entry_count; e++)
            g_clear_pointer(&standings->entries[e].problems, g_ptr_array_unref);
        g_string_chunk_free(standings->texts);
        g_free(standings->all_runs);
        g_free(standings->tests);
    }
    g_free(standings->entries);
    g_free(standings);
}

const char *standings_keep(struct standings *standings, const char *text)
{
    return text ? g_string_chunk_insert(standings->texts, text) : NULL;
}

/* Of two texts of one objective. They may differ past its 15th digit, or in their closing zeros. */
static int compare_texts(const char *a, const char *b, double objective)
{
    const double first = a ? g_ascii_strtod(a, NULL) : objective, second = b ? g_ascii_strtod(b, NULL) : objective;
    return (first > second) - (first < second) ?: g_strcmp0(a, b);
}

static bool beats_best(const struct standings_test *test, const struct standings_run *run, bool more_is_better)
{
    int order = (run->objective > test->best) - (run->objective < test->best);
    if (order == 0 && run->objective_text != test->best_text)
        order = compare_texts(run->objective_text, test->best_text, test->best);
    return more_is_better ? order > 0 : order < 0;
}

static void note_solution(struct standings_test *test, const struct standings_run *run, bool more_is_better)
{
    const bool first = test->solved++ == 0;
    if (first || beats_best(test, run, more_is_better)) {
        test->best = run->objective;
        test->best_text = run->objective_text;
    }
    if (first || time_beyond_free(run->cpu_ms) < test->fastest_ms)
        test->fastest_ms = time_beyond_free(run->cpu_ms);
}

static void find_records(struct standings *standings)
{
    for (size_t t = 0; t < standings->test_count; t++) {
        standings->tests[t].best = NOT_KNOWN;
        standings->tests[t].best_text = NULL;
        standings->tests[t].fastest_ms = NOT_KNOWN;
        standings->tests[t].solved = 0;
    }
    for (size_t e = 0; e < standings->entry_count; e++) {
        const struct standings_entry *entry = &standings->entries[e];
        for (size_t t = 0; entry->counts && t < standings->test_count; t++)
            if (run_is_solved(&entry->runs[t]))
                note_solution(&standings->tests[t], &entry->runs[t], standings->rules.more_is_better);
    }
}

/* Millionths do for a mean, where their rounding largely cancels out, unless a weight is very small. */
static int choose_weight_units(const struct standings *standings)
{
    bool fine = formula_adds(standings->formula);
    for (size_t t = 0; t < standings->test_count; t++)
        fine |= standings->tests[t].weight < 0.001;
    return fine ? 1000 * MILLIONTHS : MILLIONTHS;
}

/* In millionths. It is rounded only at the end, so that three thirds make a whole. */
static int64_t add_scores(const struct standings *standings, const struct standings_entry *entry)
{
    __int128 sum = 0;
    for (size_t t = 0; t < standings->test_count; t++)
        if (run_is_solved(&entry->runs[t]))
            sum += score_in_quadrillionths(entry->runs[t].objective * standings->tests[t].weight);
    return quadrillionths_round(sum);
}

static bool score_entry(const struct standings *standings, struct standings_entry *entry, struct error *error)
{
    const bool scored = entry_is_scored(entry);
    struct mean mean = {0};
    entry->time_ms = entry->solved = entry->pending = entry->disturbed = 0;
    entry->rank = entry->prize = entry->prize_tied = 0;
    for (int c = 0; c < standings->categories.count; c++)
        entry->placings[c] = (struct placing){.member = entry->placings[c].member};
    for (size_t t = 0; t < standings->test_count; t++) {
        const struct standings_test *test = &standings->tests[t];
        struct standings_run *run = &entry->runs[t];
        run->points = 0;
        entry->pending += scored && !run->judged;
        entry->disturbed += scored && run->disturbed;
        if (scored && run_is_solved(run)) {
            const struct formula_inputs inputs = run_inputs(test, run);
            if (!formula_points(standings->formula, &inputs, &run->points, error))
                return error_wrap(error, "entry %" PRId64 ", test %s", entry->number, test->name);
            entry->solved++;
            entry->time_ms += inputs.time_ms;
        }
        mean_add(&mean, run->points, weight_in_total(standings, t));
    }
    entry->test_points =
        scored && formula_adds(standings->formula) ? add_scores(standings, entry) : mean_value(standings, &mean);
    if (entry->test_points > (int64_t)MOST_SUM * MILLIONTHS)
        return error_set(error, "entry %" PRId64 " has more than a trillion points; give the tests smaller weights",
                         entry->number);
    entry->points = scored ? entry->test_points + entry->adjustment : 0;
    return true;
}

static int compare_totals(const struct standings *standings, const struct standings_entry *a,
                          const struct standings_entry *b)
{
    return total_compare(total_make(standings, a->points, a->time_ms), total_make(standings, b->points, b->time_ms));
}

static int compare_entries(const void *first, const void *second, void *standings)
{
    const struct standings_entry *a = first, *b = second;
    return (b->counts - a->counts)              ?:
           (b->exhibition - a->exhibition)      ?:
           compare_totals(standings, a, b)      ?: (a->number > b->number) - (a->number < b->number);
}

/* Ranks the members, which are given best first, for the prizes of `rules`. */
static void place_members(const struct standings *standings, const struct scoring_rules *rules,
                          struct standings_entry **members, size_t count, int category)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_totals(standings, members[first], members[end]) == 0)
            end++;
        for (size_t e = first; e < end; e++) {
            struct standings_entry *entry = members[e];
            const int rank = (int)first + 1, prize = entry_may_win(entry) ? place_prize(rules, first + 1) : 0;
            const bool tied = prize && place_prize(rules, end) != prize;
            if (category == OVERALL) {
                entry->rank = rank;
                entry->prize = prize;
                entry->prize_tied = tied;
            } else {
                entry->placings[category] = (struct placing){true, tied, rank, prize};
            }
        }
    }
}

static void give_ranks(struct standings *standings)
{
    qsort_r(standings->entries, standings->entry_count, sizeof *standings->entries, compare_entries, standings);
    g_autofree struct standings_entry **members = g_new(struct standings_entry *, standings->ranked_count + 1);
    for (int c = OVERALL; c < standings->categories.count; c++) {
        size_t count = 0;
        for (size_t e = 0; e < standings->ranked_count; e++)
            if (c == OVERALL || standings->entries[e].placings[c].member)
                members[count++] = &standings->entries[e];
        const struct scoring_rules rules =
            c == OVERALL ? standings->rules
                         : (struct scoring_rules){.prizes = standings->categories.list[c].prize_count};
        place_members(standings, &rules, members, count, c);
    }
}

bool standings_score(struct standings *standings, struct error *error)
{
    g_clear_pointer(&standings->formula, formula_free);
    standings->formula = formula_compile(&standings->rules, error);
    if (!standings->formula)
        return false;
    find_records(standings);
    standings->weight_units = choose_weight_units(standings);
    standings->ranked_count = standings->pending_runs = standings->disturbed_runs = 0;
    for (size_t e = 0; e < standings->entry_count; e++) {
        struct standings_entry *entry = &standings->entries[e];
        if (!score_entry(standings, entry, error))
            return false;
        standings->ranked_count += entry->counts;
        standings->pending_runs += entry->pending;
        standings->disturbed_runs += entry->disturbed;
    }
    give_ranks(standings);
    return true;
}

const struct standings_entry *standings_find(const struct standings *standings, int64_t number)
{
    for (size_t e = 0; e < standings->entry_count; e++)
        if (standings->entries[e].number == number)
            return &standings->entries[e];
    return NULL;
}

char *standings_describe(const struct standings *standings, const struct standings_entry *entry)
{
    GString *text = g_string_new(entry->status);
    if (entry->counts)
        g_string_append_printf(text, "; rank %d of %zu", entry->rank, standings->ranked_count);
    if (entry_is_scored(entry))
        g_string_append_printf(text, "; %s points", points_exact(entry->points).text);
    g_autofree char *prizes = entry_prize_titles(standings, entry, " (tie)");
    if (*prizes)
        g_string_append_printf(text, "; %s", prizes);
    if (entry_is_scored(entry) && standings_are_provisional(standings))
        g_string_append(text, "; provisional");
    return g_string_free(text, false);
}

char *standings_working(const struct standings *standings, size_t test, const struct standings_run *run)
{
    const struct formula_inputs inputs = run_inputs(&standings->tests[test], run);
    return formula_working(standings->formula, &inputs);
}

struct label prize_label(const struct scoring_rules *rules, int prize)
{
    if (prize > rules->prizes)
        return (struct label){"consolation"};
    if (prize == 0)
        return (struct label){""};
    return scaled_format(prize, 0);
}

struct label prize_title(const struct scoring_rules *rules, int prize)
{
    struct label label = prize_label(rules, prize);
    if (prize > 0 && prize <= rules->prizes)
        snprintf(label.text, sizeof label.text, "prize %d", prize);
    return label;
}
