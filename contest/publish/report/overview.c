#include "base/html.h"
#include "contest/history.h"
#include "contest/publish/report/pages.h"
#include "contest/standings.h"
#include "scoring/categories.h"
#include "scoring/points.h"

#include <inttypes.h>

void append_entry_link(GString *html, const struct standings_entry *entry, const char *root)
{
    html_append(html, "<a href=\"%sentries/%" PRId64 ".html\">%s</a> <span class=\"muted\">no.&nbsp;%" PRId64 "</span>",
                root, entry->number, entry->name, entry->number);
}

static void append_heading(GString *html, const struct jury_report *report)
{
    const struct standings *standings = report->standings;
    html_append(html,
                "<p class=\"kicker\">Jury's report · private</p>\n<h1>%s</h1>\n"
                "<p class=\"lead\">Entries: %zu, of which %zu count. Tests: %zu. The standings are %s.</p>\n"
                "<p class=\"notice\">These pages hold personal data. Do not publish them.</p>\n",
                report->contest->settings->title, standings->entry_count, standings->ranked_count,
                standings->test_count,
                standings->final                       ? "final"
                : standings_are_provisional(standings) ? "provisional, since runs are pending"
                                                       : "not yet final");
    g_string_append(html, "<nav class=\"screen-only\"><a href=\"#winners\">Winners</a> <a href=\"#confidence\">How "
                          "sure</a> <a href=\"#likeness\">Likeness</a> <a href=\"#entries\">All entries</a> "
                          "<a href=\"#log\">Log</a> <a href=\"diplomas.html\">Diplomas</a></nav>\n");
}

/* A run of obstacles with one remedy shows it once, after the last. */
static void append_obstacles(GString *html, const struct jury_report *report, bool stopping)
{
    const GArray *list = report->obstacles;
    g_autoptr(GString) rows = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++) {
        const struct obstacle *obstacle = &g_array_index(list, struct obstacle, i);
        if ((obstacle->brief != NULL) != stopping)
            continue;
        if (obstacle->entry)
            html_append(rows, "<li><a href=\"entries/%" PRId64 ".html\">%s</a>.", obstacle->entry, obstacle->text);
        else
            html_append(rows, "<li class=\"capital\">%s.", obstacle->text);
        if (i + 1 == list->len || !g_str_equal(obstacle->remedy, obstacle[1].remedy))
            html_append(rows, "<div class=\"muted\">%s.</div>\n", obstacle->remedy);
    }
    if (rows->len)
        g_string_append_printf(
            html, "%s\n<ul class=\"prose\">\n%s</ul>\n",
            stopping ? "<h3 class=\"bad\">In the way</h3>" : "<h3>Warnings, which do not stop it</h3>", rows->str);
    else if (stopping)
        g_string_append(html, "<p>Nothing stands in the way.</p>\n");
}

static void append_finishing(GString *html, const struct jury_report *report)
{
    if (!report->obstacles)
        return;
    g_string_append(html, "<section id=\"finishing\"><h2>Before <code>finalize</code></h2>\n");
    append_obstacles(html, report, true);
    append_obstacles(html, report, false);
    if (!report->checks.damage.faults)
        g_string_append(html, "<p class=\"muted\">It will also check every stored file that the site needs.</p>\n");
    g_string_append(html, "</section>\n");
}

static void append_winner(GString *html, const struct jury_report *report, const struct reported_entry *winner)
{
    const struct standings_entry *standing = winner->standing;
    g_autofree char *prizes = entry_prize_titles(report->standings, standing, "");
    html_append(html, "<section class=\"card\"><p class=\"kicker\">%s</p><h3>", prizes);
    append_entry_link(html, standing, "");
    html_append(html, "</h3><p class=\"muted\">Rank %d, with %s points. %s</p>", standing->rank,
                points_format(standing->points, 2).text, contest_prize_text(report->contest, standing->prize) ?: "");
    for (int c = 0; c < report->standings->categories.count; c++)
        if (standing->placings[c].prize)
            html_append(html, "<p class=\"muted\">%s: %s</p>", report->standings->categories.list[c].title,
                        report->standings->categories.list[c].prizes[standing->placings[c].prize - 1]);
    if (standing->prize_tied)
        g_string_append(html, "<p class=\"bad\">A tie lies across this prize.</p>");
    g_autofree char *alike =
        report->checks.likenesses ? likeness_flag(report->checks.likenesses, standing->number) : NULL;
    if (alike)
        html_append(html, "<p class=\"bad\">It is <a href=\"#likeness\">%s</a>.</p>", alike);
    append_facts(html, winner->summary.contact);
    if (winner->summary.concerns->len) {
        g_string_append(html, "<div class=\"notice\">");
        append_facts(html, winner->summary.concerns);
        g_string_append(html, "</div>");
    }
    g_string_append(html, "</section>\n");
}

static void append_winners(GString *html, const struct jury_report *report)
{
    g_string_append(html, "<h2 id=\"winners\">Winners</h2>\n<div class=\"cards\">\n");
    const size_t empty_length = html->len;
    for (size_t e = 0; e < report->standings->ranked_count; e++)
        if (entry_wins(&report->standings->entries[e]))
            append_winner(html, report, report_entry(report, e));
    g_string_append(html, html->len == empty_length ? "<p>No entry has won a prize.</p></div>\n" : "</div>\n");
}

static bool has_a_chance(const struct confidence *confidence, size_t index)
{
    for (int kind = 0; kind < confidence->prize_kinds; kind++)
        if (confidence->outlooks[index].chances[kind])
            return true;
    return false;
}

void append_chances(GString *html, const struct standings *standings, const struct confidence *confidence,
                    bool everyone)
{
    g_string_append(html, "<div class=\"scroll\"><table><thead><tr><th class=\"number\">Rank<th>Entry"
                          "<th class=\"number\">Likely ranks");
    for (int prize = 1; prize <= confidence->prize_kinds; prize++)
        html_append(html, "<th class=\"number capital\">%s", prize_title(&standings->rules, prize).text);
    g_string_append(html, "<tbody>\n");
    for (size_t e = 0; e < standings->ranked_count; e++) {
        const struct outlook *outlook = &confidence->outlooks[e];
        if (!everyone && !has_a_chance(confidence, e))
            continue;
        html_append(html, "<tr><td class=\"number\">%d<td>", standings->entries[e].rank);
        append_entry_link(html, &standings->entries[e], "");
        html_append(html, "<td class=\"number\">%s", outlook_ranks(outlook).text);
        for (int kind = 0; kind < confidence->prize_kinds; kind++)
            html_append(html, "<td class=\"number chance\" style=\"--chance: %d%%\">%s",
                        (int)(outlook->chances[kind] * 100 / MILLIONTHS), chance_format(outlook->chances[kind]).text);
    }
    g_string_append(html, "</table></div>\n");
}

static void append_doubts(GString *html, const struct jury_report *report)
{
    if (report->doubts->len == 0)
        g_string_append(html, "<p>Neither the clock's noise nor the machine's load could have changed any prize.</p>");
    for (guint d = 0; d < report->doubts->len; d++) {
        const struct prize_doubt *doubt = &g_array_index(report->doubts, struct prize_doubt, d);
        html_append(html, "<p class=\"capital%s\">%s.", doubt->cause == DOUBT_SETTLED ? "" : " notice", doubt->text);
        for (guint e = 0; e < doubt->entries->len; e++) {
            g_string_append(html, e ? ", " : "<br>");
            append_entry_link(html, standings_find(report->standings, g_array_index(doubt->entries, int64_t, e)), "");
        }
        g_string_append(html, "</p>\n");
    }
}

static void append_confidence(GString *html, const struct jury_report *report)
{
    g_string_append(html, "<h2 id=\"confidence\">How sure is each prize?</h2>\n");
    bool has_contenders = false;
    for (size_t e = 0; e < report->standings->ranked_count; e++)
        has_contenders |= has_a_chance(report->confidence, e);
    if (!has_contenders && report->doubts->len == 0) {
        g_string_append(html, "<p>No entry is in the running for one.</p>\n");
        return;
    }
    html_append(html,
                "<p class=\"prose\">The contest was replayed %s times on tests drawn at random from its own. The "
                "likely ranks hold in %d%% of those rounds.</p>\n",
                count_format(CONFIDENCE_ROUNDS).text, CONFIDENCE_PERCENT);
    append_chances(html, report->standings, report->confidence, false);
    append_doubts(html, report);
}

static void append_entries(GString *html, const struct jury_report *report)
{
    g_string_append(html, "<h2 id=\"entries\">All entries</h2>\n<div class=\"scroll\"><table><thead><tr>"
                          "<th class=\"number\">Rank<th>Entry<th>Status<th class=\"number\">Points<th>To look at"
                          "<tbody>\n");
    for (size_t e = 0; e < report->entries->len; e++) {
        const struct standings_entry *entry = report_entry(report, e)->standing;
        const GArray *concerns = report_entry(report, e)->summary.concerns;
        html_append(html, "<tr><td class=\"number\">%s<td>", entry->counts ? count_format(entry->rank).text : "");
        append_entry_link(html, entry, "");
        html_append(html, "<td>%s<td class=\"number\">%s<td class=\"wide\">", entry->status,
                    entry_is_scored(entry) ? points_format(entry->points, 2).text : "");
        for (guint i = 0; i < concerns->len; i++)
            html_append(html, "<div><span class=\"tag\">%s</span> %s</div>",
                        g_array_index(concerns, struct fact, i).label, g_array_index(concerns, struct fact, i).text);
        g_string_append_c(html, '\n');
    }
    g_string_append(html, "</table></div>\n");
}

static void append_log(GString *html, const struct jury_report *report)
{
    g_string_append(html, "<h2 id=\"log\">Log</h2>\n<div class=\"scroll\"><table><thead><tr><th>Time<th>Action<th>Entry"
                          "<th>What and why<tbody>\n");
    for (guint i = 0; i < report->log->len; i++) {
        const struct log_item *item = &g_array_index(report->log, struct log_item, i);
        g_autofree char *words = history_words(item);
        html_append(html, "<tr><td class=\"whole\">%s<td>%s<td>", history_time(report->contest, item->at).text,
                    log_action_name(item->action));
        if (item->entry)
            append_entry_link(html, standings_find(report->standings, item->entry), "");
        html_append(html, "<td class=\"wide\">%s\n", words);
    }
    g_string_append(html, "</table></div>\n");
}

void append_overview(GString *html, const struct jury_report *report)
{
    append_heading(html, report);
    g_string_append(html, report->controls ?: "");
    append_finishing(html, report);
    append_winners(html, report);
    append_confidence(html, report);
    append_categories(html, report);
    append_marks(html, report->standings);
    append_likeness(html, report);
    append_entries(html, report);
    append_log(html, report);
}
