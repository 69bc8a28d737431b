#include "judge/intake/archive/archive.h"
#include "judge/intake/intake.h"
#include "tests/support/unit.h"
#include "tests/support/zips.h"

#define AUTHOR "<p>Name: Sample Author<p>Phone: 555 0123"
#define SENTENCE "The rows are put in order one by one, and each tile takes the shortest way to its place. "
#define DOC "<p>" SENTENCE SENTENCE SENTENCE SENTENCE

static const struct task task = {.program_name = "SHIFTING.EXE"};
static const struct entry_rules usual_rules = {.requires = ~0U,
                                               .kinds = ~0U,
                                               .max_zip_bytes = 1 << 24,
                                               .max_unpacked_bytes = 1 << 24,
                                               .max_files = 99,
                                               .max_nesting = 3,
                                               .encoding = "windows-1251"};

/* A real program, which differs with the ending. */
static GBytes *program_with(const char *ending)
{
    struct error error;
    GBytes *program = file_read("/bin/true", SIZE_MAX, &error);
    assert_ok(program, &error);
    return g_byte_array_free_to_bytes(
        g_byte_array_append(g_bytes_unref_to_array(program), (const guint8 *)ending, strlen(ending)));
}

/* Takes over the ZIP. */
static struct intake examine_under(const struct entry_rules *rules, GBytes *taken, const char *pick)
{
    struct error error;
    struct intake intake = {0};
    g_autoptr(GBytes) zip = taken;
    assert_ok(intake_examine(&(struct intake_request){zip, rules, &task, pick}, &intake, &error), &error);
    return intake;
}

static struct intake examine(GBytes *zip)
{
    return examine_under(&usual_rules, zip, NULL);
}

static void expect_codes(const struct intake *intake, const char *expected)
{
    g_autoptr(GString) codes = g_string_new(NULL);
    for (guint i = 0; i < intake->findings->len; i++)
        g_string_append_printf(codes, "%s%s", i ? " " : "", ((const struct finding *)intake->findings->pdata[i])->code);
    assert_string_equal(codes->str, expected);
}

static const char *first_message(const struct intake *intake)
{
    g_autofree char *text = message_text(ENGLISH, ((const struct finding *)intake->findings->pdata[0])->message);
    return g_intern_string(text);
}

/* An entry with a different program at each of the paths, which are parted by spaces. */
static GBytes *entry_with_programs(const char *paths)
{
    g_auto(GStrv) names = g_strsplit(paths, " ", -1);
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    struct test_member members[12] = {{"Author.HTM", AUTHOR}, {"DOC.html", DOC}, {"a.C", "int main;"}};
    for (int i = 0; names[i]; i++) {
        g_ptr_array_add(programs, program_with(names[i]));
        members[3 + i] = (struct test_member){names[i], .bytes = programs->pdata[i]};
    }
    return test_zip_of(members);
}

TEST(a_rejected_entry_lists_all_that_is_wrong)
{
    scoped(intake) struct intake intake = examine(test_zip({"autor.html", "x"}, {"doc.docx", "x"}, {"a.c", ""}));
    expect_codes(&intake, "no-author no-doc no-program no-sources");
    assert_contains(first_message(&intake), "save autor.html as");
    assert_false(intake_is_acceptable(&intake));
}

TEST(each_finding_has_the_topic_of_its_part)
{
    scoped(intake) struct intake intake = examine(test_zip({"../a.txt", "x"}, {"shifting.exe", "x"}));
    g_autoptr(GString) topics = g_string_new(NULL);
    for (guint i = 0; i < intake.findings->len; i++)
        g_string_append_printf(topics, "%s ", topic_name(((const struct finding *)intake.findings->pdata[i])->topic));
    expect_codes(&intake, "no-author no-doc not-a-program no-sources bad-name");
    assert_string_equal(topics->str, "author doc program sources archive ");
}

TEST(doc_must_say_something)
{
    static const struct {
        const char *doc, *codes;
    } cases[] = {
        {DOC, ""},
        {"", "empty-doc"},
        {"<html><head><title>Doc</title><style>p {}</style></head><body>&nbsp;<!-- soon --></body></html>",
         "empty-doc"},
        {"<p>Greedy.", "short-doc"},
        {"<img src=scan.png>", "short-doc"},
        {AUTHOR, "short-doc doc-is-author"},
        {"<meta http-equiv=Refresh content='0; URL=Text/main.html'>", ""},
        {"<script>location.href = 'text/main.html'</script>", ""},
        {"<frameset><frame src=text/main.html></frameset>", ""},
        {"<a href=text/main.html#top>Read on</a>", ""},
        {"<meta http-equiv=refresh content='0; url=lost.html'>", "short-doc"},
        {"<meta http-equiv=refresh content='0; url=doc.html'>", "short-doc"},
        {"<a href=author.html.txt>Me</a>", "short-doc"},
    };
    g_autoptr(GBytes) program = program_with("");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scoped(intake) struct intake intake =
            examine(test_zip({"author.html.txt", AUTHOR}, {"doc.html", cases[i].doc}, {"text/main.html", DOC},
                             {"a.pas", "x"}, {"shifting", .bytes = program}));
        expect_codes(&intake, cases[i].codes);
    }
}

TEST(the_program_is_chosen_by_the_rule)
{
    static const struct {
        const char *paths, *chosen, *codes;
    } cases[] = {
        {"shifting.exe", "shifting.exe", ""},
        {"shifting.ex_", "shifting.ex_", ""},
        {"Project1.exe", "Project1.exe", "program-name"},
        {"shifting.vshost.exe bin/shifting.exe", "bin/shifting.exe", ""},
        {"gen.exe Debug/Shifting.exe", "Debug/Shifting.exe", "program-chosen"},
        {"shifting SHIFTING.EXE", "SHIFTING.EXE", "program-chosen"},
        {"shifting.exe Release/shifting.exe", "shifting.exe", "program-chosen"},
        {"obj/Release/shifting.exe bin/Debug/shifting.exe", "bin/Debug/shifting.exe", "program-chosen"},
        {"Debug/shifting.exe Release/shifting.exe x64/Release/shifting.exe", "Release/shifting.exe", "program-chosen"},
        {"old/shifting.exe new/bin/shifting.exe", NULL, "ambiguous-program"},
        {"a.exe b.exe", NULL, "ambiguous-program"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scoped(intake) struct intake intake = examine(entry_with_programs(cases[i].paths));
        expect_codes(&intake, cases[i].codes);
        assert_string_equal(intake.program_path ?: "(none)", cases[i].chosen ?: "(none)");
    }
}

TEST(a_folder_for_the_documents_does_not_change_the_choice)
{
    g_autoptr(GBytes) program = program_with(""), old = program_with("old");
    scoped(intake) struct intake intake =
        examine(test_zip({"author.html", AUTHOR}, {"docs/doc.html", DOC}, {"a.c", "int main;"},
                         {"shifting.exe", .bytes = program}, {"old/shifting.exe", .bytes = old}));
    expect_codes(&intake, "program-chosen");
    assert_string_equal(intake.program_path, "shifting.exe");
}

TEST(the_organiser_can_pick_among_named_candidates)
{
    g_autoptr(GBytes) zip = entry_with_programs("v1/bin/shifting.exe v2/shifting.exe");
    scoped(intake) struct intake open = examine(g_bytes_ref(zip));
    assert_contains(first_message(&open), "v1/bin/shifting.exe, v2/shifting.exe");

    scoped(intake) struct intake picked = examine_under(&usual_rules, g_bytes_ref(zip), "BIN\\shifting.exe");
    assert_true(intake_is_acceptable(&picked));
    assert_string_equal(picked.program_path, "v1/bin/shifting.exe");
    assert_true(g_bytes_equal(picked.bundle, open.bundle));

    struct error error;
    scoped(intake) struct intake vague = {0};
    assert_false(intake_examine(&(struct intake_request){zip, &usual_rules, &task, "shifting.exe"}, &vague, &error));
    assert_contains(error.message, "v2/shifting.exe");
}

TEST(a_program_that_cannot_count_is_not_swapped_for_a_tool)
{
    g_autoptr(GBytes) program = program_with("");
    scoped(intake) struct intake emptied =
        examine(test_zip({"author.html", AUTHOR}, {"doc.html", DOC}, {"a.c", "x"},
                         {"SHIFTING.EXE", "Removed by a virus scanner"}, {"gen.exe", .bytes = program}));
    assert_null(emptied.program_path);
    assert_contains(first_message(&emptied), "SHIFTING.EXE");

    struct entry_rules rules = usual_rules;
    rules.kinds = 1 << PROGRAM_WIN32;
    scoped(intake) struct intake narrowed = examine_under(&rules, entry_with_programs("shifting"), NULL);
    expect_codes(&narrowed, "kind-not-accepted");
}

static bool wants_all(const char *path)
{
    return path != NULL;
}

/* Looks inside every ZIP too. Gives how many files there are. */
static int expect_no_phone(const GPtrArray *files)
{
    int count = 0;
    for (guint i = 0; i < files->len; i++) {
        const struct entry_file *file = files->pdata[i];
        if (g_strstr_len(g_bytes_get_data(file->content, NULL), (gssize)g_bytes_get_size(file->content), "555 0123"))
            FAIL("%s holds the phone number", file->path);
        struct error error;
        g_autoptr(GPtrArray) inner = entry_files_new(), findings = findings_new();
        struct archive_reading reading = {&(struct archive_budget){1 << 20, 99}, wants_all, findings, inner, 0};
        if (archive_is_zip(file->content))
            assert_ok(archive_read(file->content, file->path, &reading, &error), &error);
        count += 1 + expect_no_phone(inner);
    }
    return count;
}

TEST(the_bundle_holds_no_copy_of_author_html)
{
    g_autoptr(GBytes) old = test_zip({"author.html", AUTHOR " (old)"}), older = test_zip({"old.zip", .bytes = old});
    g_autoptr(GBytes) renamed = test_zip({"me.html", AUTHOR}), code = program_with("");
    /* libzip rewrites an archive in place only when most of it stays. */
    g_autoptr(GBytes) jar = test_zip({"A.class", .bytes = code}, {"author.html", AUTHOR});
    scoped(intake) struct intake intake =
        examine(test_zip({"author.html", AUTHOR}, {"doc.html", AUTHOR}, {"Author.java", "class Author {}"},
                         {"author.html.bak", AUTHOR " "}, {"Copy of AUTHOR.htm", AUTHOR " "}, {"index.html", AUTHOR},
                         {"author.doc", AUTHOR " "}, {"author_files/header.htm", AUTHOR " "}, {"lib.jar", .bytes = jar},
                         {"older.zip", .bytes = older}, {"renamed.zip", .bytes = renamed}));
    assert_int_equal(g_bytes_get_size(intake.author_page), strlen(AUTHOR));
    struct error error;
    g_autoptr(GPtrArray) files = bundle_open(intake.bundle, &error);
    assert_ok(files, &error);
    assert_int_equal(expect_no_phone(files), 4); /* Author.java, doc.html, lib.jar and its class */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rejected_entry_lists_all_that_is_wrong),
        cmocka_unit_test(each_finding_has_the_topic_of_its_part),
        cmocka_unit_test(doc_must_say_something),
        cmocka_unit_test(the_program_is_chosen_by_the_rule),
        cmocka_unit_test(a_folder_for_the_documents_does_not_change_the_choice),
        cmocka_unit_test(the_organiser_can_pick_among_named_candidates),
        cmocka_unit_test(a_program_that_cannot_count_is_not_swapped_for_a_tool),
        cmocka_unit_test(the_bundle_holds_no_copy_of_author_html),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
