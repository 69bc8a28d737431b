#include "scoring/exports/export.h"

#include "scoring/json_stream.h"

static void put_tests(struct stream *out, const struct standings *standings)
{
    stream_raw(out, ",\n \"tests\": [");
    for (size_t t = 0; t < standings->test_count; t++) {
        const struct standings_test *test = &standings->tests[t];
        stream_text(out, t ? ",\n  {\"name\": " : "\n  {\"name\": ", test->name);
        stream_value(out, ", \"weight\": ", decimal_format(test->weight).text);
        stream_raw(out, objective_is_whole(test->weight) ? ".0" : "");
        stream_objective(out, ", \"best\": ", test->best != NOT_KNOWN, test->best);
        stream_objective(out, ", \"lower_bound\": ", test->lower_bound != NOT_KNOWN, test->lower_bound);
        stream_objective(out, ", \"reference\": ", test->reference != NOT_KNOWN, test->reference);
        stream_raw(out, "}");
    }
    stream_raw(out, "]");
}

static void put_run(struct stream *out, const char *test, const struct standings_run *run)
{
    stream_text(out, "\n    {\"test\": ", test);
    stream_text(out, ", \"verdict\": ", verdict_name(run->verdict));
    stream_objective(out, ", \"moves\": ", run_is_solved(run), run->objective);
    stream_integer(out, ", \"cpu_ms\": ", run->cpu_ms);
    stream_integer(out, ", \"wall_ms\": ", run->wall_ms);
    stream_boolean(out, ", \"disturbed\": ", run->disturbed);
    stream_integer(out, ", \"memory_kib\": ", run->memory_kib);
    stream_millionths(out, ", \"points\": ", run->points);
    stream_text(out, ", \"message\": ", run->message ?: "");
    stream_raw(out, "}");
}

static void put_runs(struct stream *out, const struct standings *standings, const struct standings_entry *entry)
{
    stream_raw(out, ",\n   \"runs\": [");
    for (size_t t = 0, written = 0; t < standings->test_count; t++) {
        if (!entry->runs[t].judged)
            continue;
        if (written++)
            stream_raw(out, ",");
        put_run(out, standings->tests[t].name, &entry->runs[t]);
    }
    stream_raw(out, "]");
}

static void put_outlook(struct stream *out, const struct scoring_rules *rules, const struct outlook *outlook,
                        int prize_kinds)
{
    stream_integer(out, ",\n   \"confidence\": {\"best_rank\": ", outlook->best_rank);
    stream_integer(out, ", \"worst_rank\": ", outlook->worst_rank);
    stream_raw(out, ", \"chances\": {");
    for (int kind = 0; kind < prize_kinds; kind++) {
        stream_text(out, kind ? ", " : "", prize_label(rules, kind + 1).text);
        stream_millionths(out, ": ", outlook->chances[kind]);
    }
    stream_raw(out, "}}");
}

static void put_marks(struct stream *out, const struct criteria *criteria, const struct standings_entry *entry)
{
    stream_raw(out, ",\n   \"marks\": {");
    for (int i = 0, written = 0; i < criteria->count; i++) {
        if (!entry_has_mark(entry, i))
            continue;
        stream_text(out, written++ ? ", " : "", criteria->list[i].name);
        stream_millionths(out, ": ", entry->marks[i]);
    }
    stream_raw(out, "}");
}

static void put_prize(struct stream *out, const struct scoring_rules *rules, int prize, bool tied)
{
    if (prize)
        stream_text(out, ", \"prize\": ", prize_label(rules, prize).text);
    else
        stream_raw(out, ", \"prize\": null");
    stream_boolean(out, ", \"prize_tied\": ", tied);
}

static void put_categories(struct stream *out, const struct categories *categories, const struct standings_entry *entry)
{
    stream_raw(out, ", \"categories\": [");
    for (int c = 0, written = 0; c < categories->count; c++)
        if (entry->placings[c].member)
            stream_text(out, written++ ? ", " : "", categories->list[c].name);
    stream_raw(out, "], \"placings\": {");
    for (int c = 0, written = 0; c < categories->count; c++) {
        const struct placing *placing = &entry->placings[c];
        if (!placing->rank)
            continue;
        stream_text(out, written++ ? ", " : "", categories->list[c].name);
        stream_integer(out, ": {\"rank\": ", placing->rank);
        put_prize(out, &(struct scoring_rules){.prizes = categories->list[c].prize_count}, placing->prize,
                  placing->prize_tied);
        stream_raw(out, "}");
    }
    stream_raw(out, "}");
}

static void put_entry(struct stream *out, const struct export_request *request, size_t index)
{
    const struct standings *standings = request->standings;
    const struct standings_entry *entry = &standings->entries[index];
    stream_text(out, index ? ",\n  {\"id\": " : "\n  {\"id\": ", entry->id);
    stream_integer(out, ", \"number\": ", entry->number);
    stream_integer(out, ", \"author\": ", entry->author);
    stream_text(out, ", \"name\": ", entry->name);
    if (entry->language)
        stream_text(out, ", \"language\": ", entry->language);
    else
        stream_raw(out, ", \"language\": null");
    stream_text(out, ", \"status\": ", entry->status);
    stream_integer_or_null(out, ", \"rank\": ", entry->counts, entry->rank);
    stream_millionths(out, ", \"points\": ", entry->points);
    stream_millionths(out, ",\n   \"adjustment\": ", entry->adjustment);
    stream_integer(out, ", \"solved\": ", entry->solved);
    stream_integer(out, ", \"pending_runs\": ", entry->pending);
    stream_integer(out, ", \"time_ms\": ", entry->time_ms);
    put_prize(out, &standings->rules, entry->prize, entry->prize_tied);
    put_marks(out, &standings->criteria, entry);
    put_categories(out, &standings->categories, entry);
    if (request->confidence && entry->counts)
        put_outlook(out, &standings->rules, &request->confidence->outlooks[index], request->confidence->prize_kinds);
    stream_raw(out, ",\n   \"problems\": [");
    for (guint i = 0; entry->problems && i < entry->problems->len; i++)
        stream_text(out, i ? ", " : "", entry->problems->pdata[i]);
    stream_raw(out, "]");
    put_runs(out, standings, entry);
    stream_raw(out, "}");
}

void export_json(const struct export_request *request, FILE *file)
{
    scoped(stream) struct stream stream = {.file = file};
    struct stream *out = &stream;
    const struct standings *standings = request->standings;
    stream_boolean(out, "{\"provisional\": ", standings_are_provisional(standings));
    stream_boolean(out, ", \"final\": ", standings->final);
    stream_integer(out, ", \"pending_runs\": ", (int64_t)standings->pending_runs);
    stream_text(out, ",\n \"formula\": ", standings->rules.formula);
    stream_text(out, ", \"objective\": ", standings->rules.objective_name);
    stream_boolean(out, ", \"more_is_better\": ", standings->rules.more_is_better);
    if (standings->category)
        stream_text(out, ", \"category\": ", standings->category->name);
    put_tests(out, standings);
    stream_raw(out, ",\n \"entries\": [");
    for (size_t e = 0; e < standings->entry_count; e++)
        put_entry(out, request, e);
    stream_raw(out, "]}\n");
}
