#include "contest/audit/pack_files.h"

#include "base/files.h"
#include "judge/task/made_test.h"

static bool is_statement_of(const struct task *task, const json_t *statement)
{
    struct error flaw;
    g_autoptr(GBytes) own = task && task->statement_path ? file_read(task->statement_path, SIZE_MAX, &flaw) : NULL;
    g_autofree char *base64 = own ? g_base64_encode(g_bytes_get_data(own, NULL), g_bytes_get_size(own)) : NULL;
    return base64 && g_str_equal(base64, text_at(statement, "base64"));
}

void audit_statement(struct auditor *auditor, const struct task *task)
{
    const json_t *statement = json_object_get(auditor->results, "statement");
    if (!json_is_object(statement) || is_statement_of(task, statement))
        return;
    if (task && !task->statement_path)
        audit_differs(auditor, "the site has a statement, which could be any page, but its task has none");
    else
        audit_cannot_check(auditor, "the site's statement, which could be any page%s",
                           task ? "; it is not this pack's" : "");
}

static enum answer_source make_answer(const struct task *task, const struct replayed_test *test)
{
    struct error flaw;
    scoped(made_test) struct made_test made = {.input = file_read(test->input_path, SIZE_MAX, &flaw)};
    if (!made.input || !task->solve(task, &made, &flaw) || !made.solution != !test->answer)
        return ANSWER_UNKNOWN;
    if (!made.solution)
        return ANSWER_SURE;
    const struct hash own = hash_bytes(g_bytes_get_data(made.solution, NULL), g_bytes_get_size(made.solution));
    return hash_equal(&own, &test->answer->hash) ? ANSWER_MADE : ANSWER_UNKNOWN;
}

enum answer_source audit_answer(struct auditor *auditor, const struct task *task, const struct replayed_test *test)
{
    if (!task || !task->checks_answer || g_hash_table_size(test->replays) == 0)
        return ANSWER_SURE;
    const struct hash committed = hash_parse(text_at(test->facts, "answer"));
    if (!committed.hex[0])
        return make_answer(task, test);
    if (!test->answer || !hash_equal(&committed, &test->answer->hash))
        audit_differs(auditor, "test %s: the site carries solutions, but not the answer that the commitment covers",
                      text_at(test->facts, "name"));
    return ANSWER_SURE;
}
