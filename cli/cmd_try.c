#include "base/objective.h"
#include "cli/command.h"
#include "cli/print.h"
#include "contest/entries/workbench/try.h"
#include "language_choices.h"

static void print_entry(const struct tryout *tryout, const char *language)
{
    const struct intake *intake = &tryout->intake;
    if (!intake->bundle)
        return;
    g_autofree const char **keys = author_keys(&tryout->author);
    for (const char **key = keys; *key; key++)
        print_line("%-11s %s", *key, author_value(&tryout->author, *key));
    if (intake->program_path)
        print_line("%-11s %s (%s)", "program", intake->program_path, program_kind_title(intake->program_kind));
    for (guint i = 0; i < intake->findings->len; i++) {
        const struct finding *finding = intake->findings->pdata[i];
        g_autofree char *text = message_text(language, finding->message);
        if (finding->severity == SEVERITY_NOTE)
            print_line("%-11s %s", "note", text);
    }
    print_line("%-11s %s", "build", intake->build_status == BUILD_NO_COMPILER ? "no compiler here" : build_status_name(intake->build_status) ?: "not tried");
    if (intake->build_status == BUILD_FAILS && intake->build_log)
        print_block(intake->build_log, 4);
    const struct limits *limits = &tryout->rules.settings->limits;
    print_line("%-11s %s of CPU time, %s of memory, %s of files", "limits", duration_format(limits->cpu_ms).text,
               size_format(limits->memory_bytes).text, size_format(limits->output_bytes).text);
    putchar('\n');
}

static void print_runs(const struct tryout *tryout)
{
    if (tryout->runs->len == 0)
        return;
    g_autofree char *headings =
        g_strdup_printf("test|verdict|>%s|>reference|>CPU ms|>KiB|message", tryout->rules.task->objective_name);
    scoped(table) struct table *table = table_new(headings);
    const struct trial_run *failed = NULL;
    for (guint i = 0; i < tryout->runs->len; i++) {
        const struct trial_run *run = &g_array_index(tryout->runs, struct trial_run, i);
        const bool solved = run->result.verdict == VERDICT_SOLVED;
        table_cell(table, "%s", run->test->facts->name);
        table_cell(table, "%s", verdict_name(run->result.verdict));
        table_cell(table, "%s", solved ? objective_format_or(run->result.objective_text, run->result.objective) : "-");
        table_cell(table, "%s",
                   run->test->facts->reference < 0
                       ? "-"
                       : objective_format_or(run->test->facts->reference_text, run->test->facts->reference));
        table_cell(table, "%s", count_format(run->result.cpu_ms).text);
        table_cell(table, "%s", count_format(run->result.memory_kib).text);
        table_cell(table, "%s", run->result.message ?: "");
        failed = failed ?: solved ? NULL : run;
    }
    table_print(table);
    putchar('\n');
    if (failed && failed->result.console && *failed->result.console) {
        print_line("On %s the program printed:", failed->test->facts->name);
        print_block(failed->result.console, 4);
        putchar('\n');
    }
}

static void print_conclusion(const struct tryout *tryout, const GPtrArray *to_mend, const char *language)
{
    const char *outcome = !intake_is_acceptable(&tryout->intake) ? "try.rejected"
                          : tryout_passed(tryout)                ? "try.passing"
                                                                 : "try.failing";
    if (tryout->unasked)
        outcome = tryout_passed(tryout) ? "try.part-passing" : "try.part-failing";
    print_line("%s %s", message_template(language, outcome),
               message_template(language, to_mend->len ? "try.to-mend" : "try.nothing-to-mend"));
    for (guint i = 0; i < to_mend->len; i++) {
        const struct finding *finding = to_mend->pdata[i];
        g_autofree char *text = finding->severity == SEVERITY_WARNING
                                    ? message_say(language, "try.warning", "finding", json_incref(finding->message))
                                    : message_text(language, finding->message);
        print_line("  %u. %s", i + 1, text);
    }
    if (tryout->unasked)
        print_line("%s", message_template(language, "try.part"));
}

static void append_findings(json_t *list, const GPtrArray *findings, bool notes, const char *language)
{
    for (guint i = 0; i < findings->len; i++) {
        const struct finding *finding = findings->pdata[i];
        g_autofree char *text = message_text(language, finding->message);
        if ((finding->severity == SEVERITY_NOTE) == notes)
            json_array_append_new(list, json_pack("{s:s, s:s, s:o}", "severity", severity_name(finding->severity),
                                                  "code", finding->code, "message", json_text(text)));
    }
}

static json_t *trial_run_to_json(const struct trial_run *run)
{
    const struct run_result *result = &run->result;
    return json_pack("{s:o, s:s, s:o, s:I, s:I, s:I, s:o, s:o}", "test", json_text(run->test->facts->name), "verdict",
                     verdict_name(result->verdict), "moves",
                     json_objective_if(result->verdict == VERDICT_SOLVED, result->objective), "cpu_ms",
                     (json_int_t)result->cpu_ms, "wall_ms", (json_int_t)result->wall_ms, "memory_kib",
                     (json_int_t)result->memory_kib, "message", json_text(result->message ?: ""), "reference",
                     json_objective_if(run->test->facts->reference >= 0, run->test->facts->reference));
}

static void print_tryout_json(const struct tryout *tryout, const GPtrArray *to_mend, const char *language)
{
    const struct intake *intake = &tryout->intake;
    json_t *author = json_object(), *findings = json_array(), *runs = json_array();
    for (int field = 0; field < AUTHOR_FIELD_COUNT; field++)
        json_object_set_new(author, author_field_key(field), json_text(tryout->author.fields[field]));
    const struct form *form = &tryout->rules.settings->form;
    for (const struct form_field *field = form->fields; field < form->fields + form->count; field++)
        json_object_set_new(author, field->key, json_text(author_value(&tryout->author, field->key)));
    append_findings(findings, to_mend, false, language);
    append_findings(findings, intake->findings, true, language);
    for (guint i = 0; i < tryout->runs->len; i++)
        json_array_append_new(runs, trial_run_to_json(&g_array_index(tryout->runs, struct trial_run, i)));
    g_autoptr(json_t) document =
        json_pack("{s:b, s:o, s:o, s:s?, s:s?, s:o, s:o, s:o}", "accepted", tryout_is_acceptable(tryout), "author",
                  author, "program", json_text(intake->program_path), "kind",
                  intake->program_path ? program_kind_name(intake->program_kind) : NULL, "build",
                  build_status_name(intake->build_status), "build_log", json_text(intake->build_log), "findings",
                  findings, "runs", runs);
    print_json(document);
}

static enum status run(const struct invocation *invocation, struct error *error)
{
    scoped(tryout) struct tryout tryout = {0};
    if (!try_entry(invocation->operands[0], option_kit(invocation), invocation->progress, &tryout, error))
        return STATUS_FAILED;
    const char *language = option_text(invocation, "language", tryout.rules.settings->language);
    g_autoptr(GPtrArray) to_mend = tryout_to_mend(&tryout);
    if (g_str_equal(option_text(invocation, "format", "table"), "json")) {
        print_tryout_json(&tryout, to_mend, language);
    } else {
        print_entry(&tryout, language);
        print_runs(&tryout);
        print_conclusion(&tryout, to_mend, language);
    }
    return tryout_passed(&tryout) ? STATUS_DONE : STATUS_NO;
}

const struct command command_try = {
    .name = "try",
    .group = GROUP_ENTRANTS,
    .order = 10,
    .operands = "PATH",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "rehearse an entry before sending it",
    .details =
        "Puts a ZIP, a folder, a source file or a program through the checks of 'submit', runs its program on the "
        "sample boards in the same sandbox "
        "and under the same limits as 'judge', and ends with what to mend. It needs no contest.\n"
        "A source file, a program, or a folder without pages is only run, and not asked for the rest of an entry.\n"
        "The exit status is 1 if the entry would be rejected or leaves a sample unsolved.",
    .options =
        (const struct command_option[]){{"kit", "DIR", "take the limits and samples from the organiser's kit"},
                                        {"language", LANGUAGE_CHOICES, "of what to mend (default: the kit's, or en)"},
                                        {"format", "table|json", "how to print the results"},
                                        {0}},
    .examples = "shiftjudge try solver.py\n"
                "shiftjudge try shifting.zip --kit kit",
    .run = run,
};
