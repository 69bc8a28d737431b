#include "base/html.h"
#include "base/objective.h"
#include "contest/publish/report/pages.h"
#include "scoring/points.h"

#include <inttypes.h>

void append_facts(GString *html, const GArray *facts)
{
    g_string_append(html, "<dl>");
    for (guint i = 0; i < facts->len; i++)
        html_append(html, "<dt>%s</dt><dd>%s</dd>", g_array_index(facts, struct fact, i).label,
                    g_array_index(facts, struct fact, i).text);
    g_string_append(html, "</dl>\n");
}

static void append_card(GString *html, const char *heading, const GArray *facts)
{
    if (!facts->len)
        return;
    html_append(html, "<section class=\"card\"><h3>%s</h3>", heading);
    append_facts(html, facts);
    g_string_append(html, "</section>\n");
}

static void append_runs(GString *html, const struct standings *standings, const struct standings_entry *entry)
{
    html_append(html,
                "<h2>Runs</h2>\n<div class=\"scroll\"><table><thead><tr><th>Test<th>Verdict"
                "<th class=\"number capital\">%s<th class=\"number\">Best<th class=\"number\">CPU s"
                "<th class=\"number\">Points<th>Message<tbody>\n",
                standings->rules.objective_name);
    for (size_t t = 0; t < standings->test_count; t++) {
        const struct standings_test *test = &standings->tests[t];
        const struct standings_run *run = &entry->runs[t];
        html_append(html,
                    "<tr><th>%s<td class=\"whole\">%s%s<td class=\"number\">%s<td class=\"number\">%s"
                    "<td class=\"number\">%s<td class=\"number\">%s<td>%s\n",
                    test->name, run->judged ? verdict_name(run->verdict) : "pending",
                    run->disturbed ? " (disturbed)" : "",
                    run_is_solved(run) ? objective_format_or(run->objective_text, run->objective) : "",
                    test->solved ? objective_format_or(test->best_text, test->best) : "",
                    run->judged ? scaled_format(run->cpu_ms, 3).text : "", points_format(run->points, 2).text,
                    run->message ?: "");
    }
    g_string_append(html, "</table></div>\n");
}

/* Without its own origin, a frame on file:// cannot follow a link within its page. It still runs no script. */
static void append_doc(GString *html, int64_t number, const struct doc_page *doc)
{
    html_append(html,
                "<h2>Documentation</h2>\n<p class=\"muted\">It runs no script and loads nothing from outside. "
                "<a href=\"../docs/%" PRId64 ".html\">Open it alone</a>.</p>\n",
                number);
    for (guint i = 0; i < doc->left_out->len; i++)
        html_append(html, i ? "; %s" : "<p class=\"notice\" id=\"left-out\">Left out: %s",
                    (const char *)doc->left_out->pdata[i]);
    if (doc->left_out->len)
        html_append(html,
                    ". <a href=\"../files/%" PRId64
                    ".zip\">Download the original files</a>, which are not cleaned.</p>\n",
                    number);
    html_append(html,
                "<iframe sandbox=\"allow-same-origin\" title=\"doc.html\" src=\"../docs/%" PRId64 ".html\"></iframe>\n",
                number);
}

void append_entry_page(GString *html, const struct jury_report *report, const struct reported_entry *reported,
                       const struct doc_page *doc)
{
    const struct standings_entry *standing = reported->standing;
    g_autofree char *status = standings_describe(report->standings, standing);
    html_append(html,
                "<p class=\"kicker\"><a href=\"../index.html\">Jury's report</a> · entry %" PRId64 " · %s</p>\n"
                "<h1>%s</h1>\n<p class=\"lead capital\">%s</p>\n",
                standing->number, standing->id, standing->name, status);
    g_string_append_printf(
        html, "<p class=\"screen-only\"><a href=\"#files\">Files and sources</a></p>\n%s<div class=\"cards\">\n",
        report->controls ?: "");
    append_card(html, "To look at", reported->summary.concerns);
    append_card(html, "Contact", reported->summary.contact);
    append_card(html, "The entry", reported->summary.contents);
    append_card(html, "Decisions", reported->summary.history);
    g_string_append(html, "</div>\n");
    if (doc)
        append_doc(html, standing->number, doc);
    if (reported->summary.build_log)
        html_append(html, "<h2>Build log</h2>\n<pre>%s</pre>\n", reported->summary.build_log);
    if (entry_is_scored(standing))
        append_runs(html, report->standings, standing);
}
