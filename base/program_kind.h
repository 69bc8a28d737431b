/* The kinds of program that the judge can run. */
#pragma once

#include <stdbool.h>

enum program_kind {
    PROGRAM_WIN32,
    PROGRAM_WIN64,
    PROGRAM_DOTNET,
    PROGRAM_JAVA,
    PROGRAM_ELF,
    PROGRAM_KIND_COUNT
};

/* As in contest.ini and the database: "win32", "win64", "dotnet", "java", "elf". */
const char *program_kind_name(enum program_kind kind);
bool program_kind_parse(const char *name, enum program_kind *kind);

/* For sentences: "32-bit Windows", ".NET" and so on. */
const char *program_kind_title(enum program_kind kind);
