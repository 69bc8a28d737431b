#include "base/program_kind.h"

#include "base/text.h"

static const char *const names[PROGRAM_KIND_COUNT + 1] = {"win32", "win64", "dotnet", "java", "elf"};
static const char *const titles[PROGRAM_KIND_COUNT] = {"32-bit Windows", "64-bit Windows", ".NET", "Java", "Linux"};

const char *program_kind_name(enum program_kind kind)
{
    return names[kind];
}

bool program_kind_parse(const char *name, enum program_kind *kind)
{
    const int index = text_index(name, names);
    if (index >= 0)
        *kind = index;
    return index >= 0;
}

const char *program_kind_title(enum program_kind kind)
{
    return titles[kind];
}
