/* Ruling on an output. A checker is a Kattis output validator: its teammessage.txt becomes the result's message, and
 * what else it says, which is private, is added to the console. Without one, tokens are compared. */
#include "base/files.h"
#include "base/objective.h"
#include "base/scratch.h"
#include "base/text.h"
#include "judge/task/pack/fixed.h"
#include "judge/task/pack/methods.h"
#include "judge/task/pack/programs.h"
#include "judge/task/tokens.h"

#include <fcntl.h>
#include <string.h>

enum {
    ACCEPTED = 42,
    REJECTED = 43,
    LONGEST_SCORE_BYTES = 400,
    LONGEST_MESSAGE_BYTES = 400,
    LONGEST_REPORT_BYTES = 16384,
};

/* What the pack says of the test that is being checked. */
struct test_rules {
    const struct pack *pack;
    char **flags;
    const json_t *score; /* for a right output; may be NULL */
    const json_t *most;  /* that score.txt may hold; likewise */
    bool all_or_nothing; /* the checker may write no score */
};

/* The start of a file of the checker's, as UTF-8. NULL if it wrote nothing there. */
static char *read_feedback(const char *folder, const char *name, size_t limit)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *data = g_malloc(LONGEST_REPORT_BYTES);
    scoped_fd int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t size = fd < 0 ? 0 : read(fd, data, LONGEST_REPORT_BYTES);
    g_autofree char *text = size == LONGEST_REPORT_BYTES ? g_utf8_make_valid(data, size)
                                                         : text_decode(data, MAX(size, 0), TEXT_DEFAULT_ENCODING);
    return *g_strstrip(text) ? g_utf8_make_valid(text, (gssize)strnlen(text, limit)) : NULL;
}

/* An empty file is a faulty score, and not the lack of one. */
static char *read_score_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return path_exists(path) ? read_feedback(folder, name, LONGEST_REPORT_BYTES) ?: g_strdup("") : NULL;
}

static double full_score(const struct test_rules *rules)
{
    return rules->score ? json_number_value(rules->score) : 1;
}

static bool take_score(const struct test_rules *rules, const char *text, struct run_result *result, struct error *error)
{
    if (strlen(text) > LONGEST_SCORE_BYTES)
        return error_set(error, "it holds more than %d characters", LONGEST_SCORE_BYTES);
    if (!objective_parse(text, &result->objective, error))
        return false;
    if (rules->most && result->objective > json_number_value(rules->most))
        return error_set(error, "%s is more than this test can give, which is %s", text,
                         objective_plain(json_number_value(rules->most)).text);
    const bool is_plain = !text[strspn(text, G_CSET_DIGITS)] && (*text != '0' || !text[1]);
    result->objective_text = is_plain ? NULL : g_strdup(text);
    return true;
}

static bool read_score(const struct test_rules *rules, const char *folder, struct run_result *result,
                       struct error *error)
{
    g_autofree char *score = read_score_file(folder, "score.txt");
    g_autofree char *multiplier = read_score_file(folder, "score_multiplier.txt");
    if (score && multiplier && rules->score) /* otherwise there is nothing to multiply */
        return error_set(error, "the checker wrote both score.txt and score_multiplier.txt");
    if ((score || multiplier) && rules->all_or_nothing)
        return error_set(error, "the checker wrote a score, but this test gives all or nothing");
    if (score)
        return take_score(rules, score, result, error) || error_wrap(error, "the checker's score.txt");
    if (!rules->score)
        return error_set(error, "the checker accepted an output, but wrote no score.txt%s",
                         multiplier ? "; score_multiplier.txt needs a test that has a score" : "");
    double share = 1;
    if (multiplier && (!objective_parse(multiplier, &share, error) || share > 1))
        return error_set(error, "the checker's score_multiplier.txt: '%s' is not a number from 0 to 1", multiplier);
    return objective_parse(objective_plain(share * full_score(rules)).text, &result->objective, error);
}

static void add_to_console(struct run_result *result, const char *heading, const char *escaped)
{
    g_autofree char *own = result->console;
    const bool open_line = own && !g_str_has_suffix(own, "\n");
    result->console = g_strdup_printf("%s%s[%s]\n%s%s", own ?: "", open_line ? "\n" : "", heading, escaped,
                                      g_str_has_suffix(escaped, "\n") ? "" : "\n");
}

/* Takes the message. The report may be NULL. */
static void rule(struct run_result *result, bool accepted, char *message, const char *report)
{
    result->verdict = accepted ? VERDICT_SOLVED : VERDICT_UNSOLVED;
    result->objective = accepted;
    g_clear_pointer(&result->objective_text, g_free);
    g_free(result->message);
    result->message = message ?: accepted ? NULL : g_strdup("the output is wrong");
    g_autofree char *escaped = report ? text_escape_block(report, strlen(report)) : NULL;
    if (escaped)
        add_to_console(result, "the checker's report", escaped);
}

static bool take_ruling(const struct test_rules *rules, const struct tool_result *ruling, const char *folder,
                        struct run_result *result, struct error *error)
{
    g_autofree char *report = read_feedback(folder, "judgemessage.txt", LONGEST_REPORT_BYTES);
    if (ruling->ending != ENDING_EXIT || (ruling->exit_status != ACCEPTED && ruling->exit_status != REJECTED))
        return pack_tool_failed("the checker, which must end with status 42 or 43,", ruling, report, error);
    const bool accepted = ruling->exit_status == ACCEPTED;
    g_autofree char *message = read_feedback(folder, "teammessage.txt", LONGEST_MESSAGE_BYTES);
    rule(result, accepted, message ? text_escape_line(g_strdelimit(message, "\r\n\t", ' ')) : NULL, report);
    if (*ruling->console)
        add_to_console(result, "what the checker printed", ruling->console);
    return !accepted || !rules->pack->scored || read_score(rules, folder, result, error);
}

static bool ask_checker(const struct test_rules *rules, const struct attempt *attempt, struct run_result *result,
                        struct error *error)
{
    scoped(scratch) struct scratch *feedback = scratch_make(error);
    g_autofree char *folder = feedback ? g_build_filename(feedback->path, "feedback", NULL) : NULL;
    scoped(tool_result) struct tool_result ruling = {0};
    return folder && pack_run_checker(rules->pack, attempt, rules->flags, folder, &ruling, error) &&
           take_ruling(rules, &ruling, folder, result, error);
}

static GBytes *map_file(int fd, struct error *error)
{
    g_autoptr(GError) why = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, &why);
    if (!file)
        error_set(error, "%s", why->message);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool compare_tokens(const struct test_rules *rules, const struct attempt *attempt, struct run_result *result,
                           struct error *error)
{
    if (!attempt->answer_path)
        return error_set(error, "the pack has no checker, and this test has no answer to compare with");
    scoped_fd int answer_fd = file_open(attempt->answer_path, error);
    g_autoptr(GBytes) answer = answer_fd >= 0 ? map_file(answer_fd, error) : NULL;
    g_autoptr(GBytes) output = answer ? map_file(attempt->output_fd, error) : NULL;
    struct token_rules token_rules;
    if (!output || !token_rules_parse(rules->flags, &token_rules, error))
        return false;
    struct token_difference difference;
    const bool same = tokens_match(answer, output, &token_rules, &difference);
    rule(result, same, same ? NULL : g_strdup(difference.message), same ? NULL : difference.detail);
    result->objective *= full_score(rules);
    return true;
}

static bool hash_file(const char *path, struct hash *hash, struct error *error)
{
    scoped_fd int fd = file_open(path, error);
    return fd >= 0 && hash_fd(fd, hash, error);
}

bool pack_check(const struct task *task, const struct attempt *attempt, struct run_result *result, struct error *error)
{
    const struct pack *pack = pack_of(task);
    struct hash input = {""};
    if (json_object_size(pack->fixed) && !hash_file(attempt->input_path, &input, error))
        return false;
    const json_t *test = fixed_test(pack, &input);
    g_auto(GStrv) flags = pack_words(json_string_value(json_object_get(test, "flags")) ?: pack->flags, error);
    const struct test_rules rules = {pack, flags, json_object_get(test, "score"), json_object_get(test, "most"),
                                     json_object_get(test, "all_or_nothing") != NULL};
    return flags && (pack->programs[PACK_CHECKER] ? ask_checker : compare_tokens)(&rules, attempt, result, error);
}

static bool list_built_checker(const struct pack *pack, GString *listing, struct error *error)
{
    g_autofree char *folder = pack_built_folder(pack, PACK_CHECKER, error);
    g_autoptr(GPtrArray) files = folder ? folder_list_files(folder, error) : NULL;
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
        struct hash hash;
        if (!hash_file(path, &hash, error))
            return false;
        g_string_append_printf(listing, "%s  %s\n", hash.hex, (const char *)files->pdata[i]);
    }
    return files != NULL;
}

bool pack_checker_digest(const struct task *task, struct hash *digest, struct error *error)
{
    const struct pack *pack = pack_of(task);
    g_autoptr(GString) listing = g_string_new(pack->scored ? "scored\n" : "right or wrong\n");
    if (pack->programs[PACK_CHECKER] && !list_built_checker(pack, listing, error))
        return false;
    if (pack->flags)
        g_string_append_printf(listing, "flags %s\n", pack->flags);
    fixed_append_rules(pack, false, listing);
    *digest = hash_bytes(listing->str, listing->len);
    return true;
}
