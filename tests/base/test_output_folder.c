#include "base/output_folder.h"
#include "tests/support/unit.h"

#include <sys/stat.h>

static bool generate(const struct scratch *scratch, const char *kind, const char *name, struct error *error)
{
    g_autofree char *path = g_build_filename(scratch->path, "out", NULL);
    scoped(output_folder) struct output_folder *folder = output_folder_begin(path, kind, FOLDER_OWNER_ONLY, error);
    return folder && output_folder_write(folder, name, "x", 1, error) && output_folder_finish(folder, error);
}

static void assert_files(const struct scratch *scratch, const char *expected)
{
    struct error error;
    g_autoptr(GPtrArray) names = folder_list_files(scratch->path, &error);
    assert_ok(names, &error);
    g_ptr_array_add(names, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)names->pdata);
    assert_string_equal(joined, expected);
}

TEST(an_earlier_folder_is_replaced_whole)
{
    scoped(scratch) struct scratch *scratch = test_scratch();
    struct error error;
    assert_ok(generate(scratch, "site", "deep/odd\\name\n/старо", &error), &error);
    assert_ok(generate(scratch, "site", "new", &error), &error);
    assert_files(scratch, "out/new out/shiftjudge-site.sha256");

    g_autofree char *path = g_build_filename(scratch->path, "out", NULL);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
}

TEST(a_strange_file_or_another_kind_is_kept)
{
    scoped(scratch) struct scratch *scratch = test_scratch();
    struct error error;
    assert_ok(generate(scratch, "site", "a/page", &error), &error);
    assert_false(generate(scratch, "kit", "new", &error));
    assert_contains(error.message, "no part of an earlier kit");

    g_free(test_write(scratch, "out/a/notes", "mine"));
    assert_false(generate(scratch, "site", "new", &error));
    assert_contains(error.message, "holds a/notes");
    assert_files(scratch, "out/a/notes out/a/page out/shiftjudge-site.sha256");
}

TEST(a_file_that_arrives_meanwhile_is_kept)
{
    scoped(scratch) struct scratch *scratch = test_scratch();
    struct error error;
    g_autofree char *path = g_build_filename(scratch->path, "out", NULL);
    struct output_folder *folder = output_folder_begin(path, "site", FOLDER_PUBLIC, &error);
    assert_ok(folder && output_folder_write(folder, "page", "x", 1, &error), &error);
    g_free(test_write(scratch, "out/notes", "mine"));
    assert_false(output_folder_finish(folder, &error));
    output_folder_free(folder);
    assert_files(scratch, "out/notes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_earlier_folder_is_replaced_whole),
        cmocka_unit_test(a_strange_file_or_another_kind_is_kept),
        cmocka_unit_test(a_file_that_arrives_meanwhile_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
