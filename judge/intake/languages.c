#include "judge/intake/languages.h"

#include "judge/intake/names.h"

enum {
    NATIVE = 1 << PROGRAM_WIN32 | 1 << PROGRAM_WIN64 | 1 << PROGRAM_ELF,
    DOTNET = 1 << PROGRAM_DOTNET,
    JAVA = 1 << PROGRAM_JAVA,
};

static const struct source_language languages[] = {
    {FAMILY_C, "c cpp cc cxx c++", NATIVE, "\\b(w?main|_tmain|w?WinMain)\\s*\\(", "sim_c++"},
    {FAMILY_PASCAL, "pas pp dpr lpr", NATIVE, "(?im)\\A(?![\\s\\S]*^[ \\t]*(unit|library)\\s+[\\w.]+\\s*;)",
     "sim_pasc"},
    {FAMILY_CSHARP, "cs", DOTNET, "\\b(void|int|Task)\\s+Main\\s*\\(", "sim_java"},
    {FAMILY_JAVA, "java", JAVA, "\\bvoid\\s+main\\s*\\(", "sim_java"},
    {FAMILY_OTHER, "vb bas frm cls", NATIVE | DOTNET, NULL, "sim_text"},
    {FAMILY_OTHER, "jsl", DOTNET, NULL, "sim_java"},
    {FAMILY_OTHER, "fs", DOTNET, NULL, "sim_text"},
    {FAMILY_OTHER, "kt scala", JAVA, NULL, "sim_java"},
    {FAMILY_OTHER, "go rs zig", NATIVE, NULL, "sim_c++"},
    {FAMILY_OTHER, "asm s", NATIVE, NULL, "sim_text"},
    {FAMILY_OTHER, "py", NATIVE, NULL, "sim_text"},
    {FAMILY_OTHER, "ada adb f f90 for hs lisp lua ml nim pl rb", NATIVE, NULL, "sim_text"},
};

const struct source_language *source_language_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (path_has_extension(path, languages[i].extensions))
            return &languages[i];
    return NULL;
}

bool source_is_header(const char *path)
{
    return path_has_extension(path, "h hpp hh hxx inc inl");
}
