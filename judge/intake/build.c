#include "judge/intake/build.h"

#include "base/scratch.h"
#include "base/text.h"
#include "judge/intake/build_tree.h"
#include "judge/intake/names.h"
#include "judge/sandbox/tool.h"

#include <string.h>

enum {
    BUILD_CPU_MS = 30000,
    LONGEST_COMMAND_BYTES = 100000,
    QUOTED_LETTERS = 200,
};

enum use {
    FOR_ANY,
    FOR_LINUX,
    FOR_WINDOWS,
    FOR_DELPHI, /* first for a .dpr, and otherwise tried in its turn */
};

#define GCC_OPTIONS "-w -fpermissive -fcommon -fmax-errors=10 -o /tmp/program -Wl,--allow-multiple-definition"
#define FPC_OPTIONS "-l- -v0e -Se10 -Sgic -Cn -FE/tmp -FU/tmp"

/* The compilers of a family are tried in turn until one succeeds. */
static const struct compiler {
    enum source_family family;
    enum use use;
    const char *command;
    const char *folder_options; /* each is given once for every folder of sources */
    const char *last_options;
} compilers[] = {
    {FAMILY_C, FOR_WINDOWS, "i686-w64-mingw32-gcc " GCC_OPTIONS, "-idirafter", "-lstdc++ -lwinmm -lpsapi -lgdi32"},
    {FAMILY_C, FOR_LINUX, "gcc " GCC_OPTIONS, "-idirafter", "-lstdc++ -lm -pthread"},
    {FAMILY_PASCAL, FOR_ANY, "fpc " FPC_OPTIONS " -Mfpc", "-Fu -Fi", ""},
    {FAMILY_PASCAL, FOR_DELPHI, "fpc " FPC_OPTIONS " -Mdelphi", "-Fu -Fi", ""},
    {FAMILY_PASCAL, FOR_ANY, "fpc " FPC_OPTIONS " -Mobjfpc -Sh", "-Fu -Fi", ""},
    {FAMILY_PASCAL, FOR_ANY, "fpc " FPC_OPTIONS " -Mtp", "-Fu -Fi", ""},
    {FAMILY_CSHARP, FOR_ANY, "mcs -target:library -unsafe -warn:0 -codepage:utf8 -out:/tmp/program.dll", "", ""},
    {FAMILY_JAVA, FOR_ANY,
     "javac -J-Xmx512m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -nowarn -proc:none -Xmaxerrs 10 -encoding UTF-8 "
     "-d /tmp",
     "", ""},
};

struct building {
    const struct build_tree *tree;
    const char *folder;
    GString *log;
    char *first_error;
    enum build_status status;
    bool past_a_limit;
};

static void add_words(GPtrArray *argv, const char *words, const char *ending)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **word = list; *word; word++)
        g_ptr_array_add(argv, g_strconcat(*word, ending, NULL));
}

/* Jars and .NET libraries that came with the entry. The program's own jar would hide a missing source. */
static void add_libraries(GPtrArray *argv, const struct build_tree *tree, enum source_family family)
{
    g_autoptr(GString) jars = g_string_new("--class-path=/tmp");
    for (guint i = 0; i < tree->files->len; i++) {
        const struct entry_file *file = tree->files->pdata[i];
        if (family == FAMILY_JAVA && path_has_extension(file->path, "jar") && path_is_under(file->path, "lib libs"))
            g_string_append_printf(jars, ":./%s", file->path);
    }
    if (family == FAMILY_JAVA)
        g_ptr_array_add(argv, g_strdup(jars->str));
}

static GPtrArray *make_command(const struct compiler *compiler, const struct build_tree *tree, guint units)
{
    GPtrArray *argv = g_ptr_array_new_null_terminated(0, g_free, true);
    add_words(argv, compiler->command, "");
    for (guint i = 0; i < tree->folders->len; i++)
        add_words(argv, compiler->folder_options, tree->folders->pdata[i]);
    add_libraries(argv, tree, compiler->family);
    for (guint i = 0; i < units; i++)
        g_ptr_array_add(argv, g_strdup(tree->units->pdata[i]));
    add_words(argv, compiler->last_options, "");
    return argv;
}

static char *first_error_in(const char *console)
{
    g_autoptr(GRegex) error_line =
        g_regex_new("^.*\\b(error|fatal|undefined reference)\\b.*$", G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *line = g_regex_match(error_line, console, 0, &match) ? g_match_info_fetch(match, 0)
                                                                          : g_strndup(console, strcspn(console, "\n"));
    return g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), QUOTED_LETTERS));
}

/* Free Pascal for Linux has none of the units of Windows, nor Delphi's resource compiler. */
static bool needs_another_compiler(const char *console)
{
    return g_regex_match_simple("Can't find unit (windows|winapi|system\\.|forms|mmsystem|shellapi|messages)", console,
                                G_REGEX_CASELESS, 0);
}

static bool compile(struct building *building, const struct compiler *compiler, guint units, struct error *error)
{
    g_autoptr(GPtrArray) argv = make_command(compiler, building->tree, units);
    g_autofree char *command = g_strjoinv(" ", (char **)argv->pdata);
    if (strlen(command) > LONGEST_COMMAND_BYTES) {
        building->status = BUILD_FAILS;
        building->past_a_limit = true;
        building->first_error = building->first_error ?: g_strdup("too many source files");
        return true;
    }
    const struct tool_request request = {
        .argv = (const char *const *)argv->pdata,
        .inputs = (const struct tool_input[]){{building->folder, "sources"}, {0}},
        .start_in = TOOL_INPUTS "/sources",
        .limits = {.cpu_ms = BUILD_CPU_MS},
    };
    scoped(tool_result) struct tool_result result = {0};
    if (!tool_run(&request, &result, error))
        return error_wrap(error, "cannot compile the sources");

    building->past_a_limit = result.ending > ENDING_SIGNAL;
    g_autofree char *stop =
        building->past_a_limit ? g_strdup_printf("the compiler %s", ending_text(result.ending)) : NULL;
    if (tool_succeeded(&result))
        g_string_truncate(building->log, 0);
    g_autofree char *shown = text_escape_line(command);
    g_string_append_printf(building->log, "$ %s\n%s%s%s", shown, result.console, stop ?: "", stop ? "\n" : "");
    if (tool_succeeded(&result)) {
        building->status = BUILD_COMPILES;
    } else if (needs_another_compiler(result.console)) {
        building->status = BUILD_NO_COMPILER;
    } else if (!building->first_error) {
        building->status = BUILD_FAILS;
        building->first_error = stop ? g_strdup(stop) : first_error_in(result.console);
    }
    return true;
}

static bool is_installed(const struct compiler *compiler)
{
    g_autofree char *name = g_strndup(compiler->command, strcspn(compiler->command, " "));
    return tool_is_installed(name);
}

static bool try_compiler(struct building *building, const struct compiler *compiler, struct error *error)
{
    /* fpc finds the units by itself. For the rest, other main programs may be tools or old versions that are broken. */
    const struct build_tree *tree = building->tree;
    const guint all = compiler->family == FAMILY_PASCAL ? 1 : tree->units->len;
    const guint own = compiler->family == FAMILY_PASCAL ? 1 : all - tree->rivals;
    for (guint units = own; building->status != BUILD_COMPILES && !building->past_a_limit; units = all) {
        if (!compile(building, compiler, units, error))
            return false;
        if (units == all)
            break;
    }
    return true;
}

static enum use best_use(const struct sources *sources, const struct build_tree *tree, const struct intake *intake)
{
    if (sources->language->family != FAMILY_C)
        return path_has_extension(tree->units->pdata[0], "dpr") ? FOR_DELPHI : FOR_ANY;
    return tree->uses_windows || (intake->program_path && intake->program_kind != PROGRAM_ELF) ? FOR_WINDOWS
                                                                                               : FOR_LINUX;
}

static bool try_compilers(struct building *building, enum source_family family, enum use best, struct error *error)
{
    bool has_best = false;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
            const struct compiler *compiler = &compilers[i];
            if (compiler->family != family || (compiler->use == best) != (pass == 0) || !is_installed(compiler))
                continue;
            has_best |= pass == 0;
            if (!try_compiler(building, compiler, error))
                return false;
        }
    if (!has_best && building->status == BUILD_FAILS)
        building->status = BUILD_NO_COMPILER;
    return true;
}

bool build_sources(const GPtrArray *files, const struct sources *sources, const struct entry_rules *rules,
                   struct intake *intake, struct error *error)
{
    scoped(build_tree) struct build_tree tree = build_tree_make(files, sources);
    scoped(scratch) struct scratch *scratch = scratch_make(error);
    if (!scratch || !entry_files_write(tree.files, scratch->path, error))
        return false;
    struct building building = {&tree, scratch->path, g_string_new(NULL), NULL, BUILD_NO_COMPILER, false};
    const bool tried = try_compilers(&building, sources->language->family, best_use(sources, &tree, intake), error);
    g_autofree char *first_error = building.first_error;
    intake->build_status = building.status;
    intake->build_log = g_string_free(building.log, building.log->len == 0);

    const char *main_path = ((const struct entry_file *)sources->files->pdata[0])->path;
    if (building.status == BUILD_FAILS)
        findings_add(intake->findings, rules->require_build ? SEVERITY_PROBLEM : SEVERITY_WARNING, "build-fails",
                     "the sources do not compile here: %s", "изходният код не се компилира тук: %s", first_error);
    else if (building.status == BUILD_NO_COMPILER)
        findings_add(intake->findings, SEVERITY_WARNING, "no-compiler",
                     "there is no compiler here for %s, so the sources were not checked",
                     "тук няма компилатор за %s, затова изходният код не е проверен", main_path);
    return tried;
}
