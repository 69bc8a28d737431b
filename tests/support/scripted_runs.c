#include "tests/support/scripted_runs.h"

static bool check(const struct task *task G_GNUC_UNUSED, const struct attempt *attempt, struct run_result *result,
                  struct error *error G_GNUC_UNUSED)
{
    char start[6] = "";
    const bool right = read(attempt->output_fd, start, 5) == 5 && strcmp(start, "right") == 0;
    result->verdict = right ? VERDICT_SOLVED : VERDICT_UNSOLVED;
    return true;
}

static void hide(const struct task *task G_GNUC_UNUSED, struct sandbox *sandbox G_GNUC_UNUSED)
{
}

const struct task scripted_task = {
    .input_name = "SHIFTING.INP", .output_name = "SHIFTING.OUT", .check = check, .hide = hide};

int runner_set_up(void **state)
{
    struct error error;
    assert_ok(*state = runner_new(&scripted_task, &error), &error);
    return 0;
}

int runner_tear_down(void **state)
{
    runner_free(*state);
    return 0;
}

char *test_program_path(const char *name)
{
    return g_build_filename(g_getenv("BUILD") ?: "build", "scripted", name, NULL);
}

void test_program_place(const struct scratch *scratch, const char *built, const char *path)
{
    struct error error;
    g_autofree char *from = test_program_path(built);
    g_autofree char *to = test_write(scratch, path, "");
    assert_ok(tree_copy(from, to, &error), &error);
}

struct run_result run_placed(struct runner *runner, const struct scratch *scratch, const char *path,
                             enum program_kind kind, const char *input, struct limits limits)
{
    limits.cpu_ms = limits.cpu_ms ?: 10000;
    limits.wall_ms = limits.wall_ms ?: 20000;
    limits.memory_bytes = limits.memory_bytes ?: MIB(256);
    limits.output_bytes = limits.output_bytes ?: MIB(4);
    limits.threads = limits.threads ?: 64;
    limits.files = limits.files ?: 100;
    g_autofree char *folder = g_build_filename(scratch->path, "entry", NULL);
    g_autofree char *input_path = test_write(scratch, "input", input);
    const struct run_request request = {
        .program = {folder, path, kind, NULL}, .input_path = input_path, .limits = limits, .core_use = CORE_SHARED};
    struct error error;
    struct run_result result;
    scoped_fd int output = -1;
    assert_ok(runner_prepare(runner, kind, NULL, &error) && runner_run(runner, &request, &result, &output, &error),
              &error);
    g_autofree char *input_after = NULL;
    assert_true(g_file_get_contents(input_path, &input_after, NULL, NULL));
    assert_string_equal(input_after, input);
    return result;
}

struct run_result run_scripted(struct runner *runner, enum program_kind kind, const char *input, struct limits limits)
{
    scoped(scratch) struct scratch *scratch = test_scratch();
    test_program_place(scratch, program_kind_name(kind), "entry/SHIFTING.EXE");
    return run_placed(runner, scratch, "SHIFTING.EXE", kind, input, limits);
}

static bool matches(const char *text, const char *part)
{
    return !part || (*part ? text && strstr(text, part) : !text);
}

static void try_case(struct runner *runner, const struct run_case *expected, enum program_kind kind, GString *surprises)
{
    scoped(run_result) struct run_result result = run_scripted(runner, kind, expected->input, expected->limits);
    if (result.verdict != expected->verdict || !matches(result.message, expected->message) ||
        !matches(result.console, expected->console))
        g_string_append_printf(surprises, "\n%s, %s: %s (%s), with %ld ms and %ld KiB, saying: %.400s", expected->input,
                               program_kind_name(kind), verdict_name(result.verdict), result.message ?: "",
                               result.cpu_ms, result.memory_kib, result.console ?: "");
}

void expect_runs(struct runner *runner, const struct run_case *cases, size_t count)
{
    g_autoptr(GString) surprises = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        for (enum program_kind kind = 0; kind < PROGRAM_KIND_COUNT; kind++)
            if (cases[i].kinds & 1U << kind)
                try_case(runner, &cases[i], kind, surprises);
    if (surprises->len > 0)
        FAIL("%s", surprises->str);
}
