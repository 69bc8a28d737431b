#include "cli/standings_table.h"

#include "base/text.h"
#include "cli/print.h"
#include "scoring/categories.h"
#include "scoring/formula.h"
#include "scoring/noise.h"
#include "scoring/points.h"

#include <inttypes.h>
#include <string.h>

struct table_layout {
    const struct standings *standings;
    const struct confidence *confidence;
    GHashTable *entries_before; /* by number; NULL when there is nothing to compare with */
    int decimals;
    bool with_time;
};

/* Two decimals, or as many as it takes to show why the ranks differ. */
static int decimals_needed(const struct standings *standings)
{
    int decimals = 2;
    for (size_t e = 1; e < standings->ranked_count; e++) {
        const int64_t above = standings->entries[e - 1].points, below = standings->entries[e].points;
        if (above != below && strcmp(points_format(above, decimals).text, points_format(below, decimals).text) == 0) {
            decimals++;
            e = 0;
        }
    }
    return decimals;
}

static char *headings(const struct table_layout *layout)
{
    GString *text = g_string_new(layout->entries_before ? ">rank|>was" : ">rank");
    g_string_append(text, "|>number|id|name|>points|>solved");
    g_string_append(text, layout->with_time ? "|>time" : "");
    g_string_append(text, layout->standings->categories.count ? "|categories" : "");
    if (layout->confidence) {
        g_string_append(text, "|>likely ranks");
        for (int prize = 1; prize <= layout->confidence->prize_kinds; prize++)
            g_string_append_printf(text, "|>%s", prize_title(&layout->standings->rules, prize).text);
    }
    return g_string_free(g_string_append(text, "|notes"), false);
}

static void __attribute__((format(printf, 2, 3))) add_note(GString *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(notes, notes->len ? "; " : ""), format, arguments);
    va_end(arguments);
}

static void add_failures(GString *notes, const struct standings *standings, const struct standings_entry *entry)
{
    int counts[VERDICT_COUNT] = {0};
    for (size_t t = 0; t < standings->test_count; t++)
        if (entry->runs[t].judged && entry->runs[t].verdict != VERDICT_SOLVED)
            counts[entry->runs[t].verdict]++;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (counts[verdict])
            add_note(notes, "%d %s", counts[verdict], verdict_name(verdict));
}

static char *notes_on(const struct standings *standings, const struct standings_entry *entry)
{
    g_autofree char *prize = entry_prize_titles(standings, entry, " (tie)");
    GString *notes = g_string_new(prize);
    if (!entry->counts)
        add_note(notes, "%s", entry->status);
    for (guint i = 0; entry->problems && i < entry->problems->len; i++)
        add_note(notes, "%s", (const char *)entry->problems->pdata[i]);
    if (entry->adjustment && entry_is_scored(entry))
        add_note(notes, "%s from the jury", points_signed(entry->adjustment).text);
    if (entry_is_scored(entry))
        add_failures(notes, standings, entry);
    if (entry->disturbed)
        add_note(notes, "%d disturbed", entry->disturbed);
    if (entry->pending)
        add_note(notes, "%d pending", entry->pending);
    return g_string_free(notes, false);
}

static void add_rank(struct table *table, const struct standings_entry *entry)
{
    table_cell(table, "%s", entry && entry->counts ? scaled_format(entry->rank, 0).text : "-");
}

/* `outlook` is NULL for an entry without a rank. */
static void add_outlook(struct table *table, const struct outlook *outlook, int prize_kinds)
{
    table_cell(table, "%s", outlook ? outlook_ranks(outlook).text : "");
    for (int kind = 0; kind < prize_kinds; kind++)
        table_cell(table, "%s", outlook ? chance_format(outlook->chances[kind]).text : "");
}

static void add_row(struct table *table, const struct table_layout *layout, size_t index)
{
    const struct standings *standings = layout->standings;
    const struct standings_entry *entry = &standings->entries[index];
    const bool scored = entry_is_scored(entry);
    g_autofree char *solved = g_strdup_printf("%d/%zu", entry->solved, standings->test_count);
    g_autofree char *notes = notes_on(standings, entry);
    add_rank(table, entry);
    if (layout->entries_before)
        add_rank(table, g_hash_table_lookup(layout->entries_before, &entry->number));
    table_cell(table, "%" PRId64, entry->number);
    table_cell(table, "%s", entry->id);
    table_cell(table, "%s", entry->name);
    table_cell(table, "%s", scored ? points_format(entry->points, layout->decimals).text : "");
    table_cell(table, "%s", scored ? solved : "");
    if (layout->with_time)
        table_cell(table, "%s%s", scored ? scaled_format(entry->time_ms, 3).text : "", scored ? " s" : "");
    g_autofree char *categories = entry_category_names(standings, entry);
    if (standings->categories.count)
        table_cell(table, "%s", categories);
    if (layout->confidence)
        add_outlook(table, entry->counts ? &layout->confidence->outlooks[index] : NULL,
                    layout->confidence->prize_kinds);
    table_cell(table, "%s", notes);
}

char *provisional_remark(const struct standings *standings)
{
    if (!standings_are_provisional(standings))
        return NULL;
    if (standings->test_count == 0)
        return g_strdup("These standings are provisional: there are no tests yet. 'shiftjudge generate' makes them.");
    return g_strdup_printf("These standings are provisional: %s %s pending. 'shiftjudge judge' runs what is due.",
                           count_format((int64_t)standings->pending_runs).text,
                           text_plural((long long)standings->pending_runs, "run is", "runs are"));
}

char *disturbed_remark(size_t runs, bool final)
{
    return g_strdup_printf("%s %s disturbed: the machine was busy or paused, which can change times and results.%s",
                           count_format((int64_t)runs).text, text_plural((long long)runs, "run was", "runs were"),
                           final ? "" : " Use 'shiftjudge judge --settle' when it is quiet.");
}

static void print_doubts(const struct standings *standings)
{
    print_line("The likely ranks hold in %d%% of %s replays of the contest on tests drawn at random from its own.",
               CONFIDENCE_PERCENT, count_format(CONFIDENCE_ROUNDS).text);
    g_autoptr(GArray) boundaries = noise_find_boundaries(standings);
    for (guint b = 0; b < boundaries->len; b++)
        print_line("The noise of a single timing could swap places %s; 'judge --settle' is for that.",
                   boundary_places(&g_array_index(boundaries, struct boundary, b)).text);
}

static void print_footnotes(const struct standings *standings, const struct confidence *confidence)
{
    for (size_t e = 0; e < standings->ranked_count; e++)
        if (standings->entries[e].prize_tied && standings->entries[e].rank == (int)e + 1)
            print_line("The tie at rank %zu lies across a prize. The jury can share it, or break it with 'adjust'.",
                       e + 1);
    if (confidence)
        print_doubts(standings);
    if (standings->disturbed_runs) {
        g_autofree char *disturbed = disturbed_remark(standings->disturbed_runs, standings->final);
        print_line("%s", disturbed);
    }
    g_autofree char *remark = provisional_remark(standings);
    if (remark)
        print_line("%s", remark);
    else if (standings->final)
        print_line("These standings are final.");
}

void print_standings(const struct standings *standings, const struct confidence *confidence,
                     const struct standings *before)
{
    if (standings->category)
        print_line("%s, with the points of the overall standings", standings->category->title);
    if (standings->entry_count == 0) {
        print_line(standings->category ? "No entry is in this category. 'shiftjudge amend --help' tells how to add one."
                                       : "There are no entries yet. 'shiftjudge submit' takes them in.");
        return;
    }
    g_autoptr(GHashTable) entries_before = before ? g_hash_table_new(g_int64_hash, g_int64_equal) : NULL;
    for (size_t e = 0; before && e < before->entry_count; e++)
        g_hash_table_insert(entries_before, &before->entries[e].number, &before->entries[e]);
    const struct table_layout layout = {standings, confidence, entries_before, decimals_needed(standings),
                                        formula_breaks_ties_by_time(standings->formula)};
    g_autofree char *columns = headings(&layout);
    scoped(table) struct table *table = table_new(columns);
    for (size_t e = 0; e < standings->entry_count; e++)
        add_row(table, &layout, e);
    table_print(table);
    print_footnotes(standings, confidence);
}
