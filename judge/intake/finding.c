#include "judge/intake/finding.h"

enum {
    MOST_ALIKE = 10
};

static void finding_free(void *pointer)
{
    struct finding *finding = pointer;
    g_free(finding->code);
    for (int language = 0; language < LANGUAGE_COUNT; language++)
        g_free(finding->text[language]);
    g_free(finding);
}

static bool says_nothing_new(const GPtrArray *findings, const struct finding *finding)
{
    int alike = 0;
    for (guint i = 0; i < findings->len; i++) {
        const struct finding *other = findings->pdata[i];
        alike += g_str_equal(other->code, finding->code);
        if (alike == MOST_ALIKE || g_str_equal(other->text[LANGUAGE_EN], finding->text[LANGUAGE_EN]))
            return true;
    }
    return false;
}

GPtrArray *findings_new(void)
{
    return g_ptr_array_new_with_free_func(finding_free);
}

void findings_take(GPtrArray *findings, enum topic topic, enum severity severity, const char *code, char *english,
                   char *bulgarian)
{
    struct finding *finding = g_new(struct finding, 1);
    *finding = (struct finding){topic, severity, g_strdup(code), {[LANGUAGE_EN] = english, [LANGUAGE_BG] = bulgarian}};
    if (says_nothing_new(findings, finding))
        finding_free(finding);
    else
        g_ptr_array_add(findings, finding);
}

size_t findings_count(const GPtrArray *findings, enum severity severity)
{
    size_t count = 0;
    for (guint i = 0; i < findings->len; i++)
        count += ((const struct finding *)findings->pdata[i])->severity == severity;
    return count;
}

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {"problem", "warning", "note"};
    return names[severity];
}

const char *topic_name(enum topic topic)
{
    static const char *const names[] = {"archive", "program", "sources", "doc", "author"};
    return names[topic];
}
