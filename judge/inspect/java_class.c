#include "judge/inspect/java_class.h"

enum {
    VERSION = 6,
    VERSION_OF_JAVA_0 = 44,
    CONSTANT_COUNT = 8,
    FIRST_CONSTANT = 10,
    TEXT = 1,
    LONG = 5,
    DOUBLE = 6,
    PUBLIC_STATIC = 0x09,
};

static unsigned pair_at(struct span span, uint64_t offset)
{
    return GUINT16_FROM_BE(span_number(span, offset, 2));
}

int java_class_release(struct span class)
{
    return (int)pair_at(class, VERSION) - VERSION_OF_JAVA_0;
}

static bool is_text(struct span constant, const char *text)
{
    return span_number(constant, 0, 1) == TEXT && pair_at(constant, 1) == strlen(text) &&
           span_starts_with(span_from(constant, 3), text);
}

static bool is_class(const struct span *constants, unsigned index, const char *name)
{
    return is_text(constants[pair_at(constants[index], 1)], name);
}

/* What follows a constant, and its number. */
static struct span skip_constant(struct span constant, unsigned *number)
{
    static const unsigned char bytes_by_tag[256] = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
    const unsigned tag = span_number(constant, 0, 1);
    *number += 1 + (tag == LONG || tag == DOUBLE);
    return span_from(constant, bytes_by_tag[tag] + (tag == TEXT ? pair_at(constant, 1) : 0));
}

/* 0 if it is not among the constants. */
static unsigned number_of_text(struct span class, const char *text)
{
    struct span rest = span_from(class, FIRST_CONSTANT);
    for (unsigned i = 1; i < pair_at(class, CONSTANT_COUNT); rest = skip_constant(rest, &i))
        if (is_text(rest, text))
            return i;
    return 0;
}

bool java_class_has_text(struct span class, const char *text)
{
    return number_of_text(class, text) != 0;
}

/* A method's declaration holds its name and its type side by side; a call of it has a tag of 12 before them. */
bool java_class_declares_main(struct span class)
{
    const unsigned name = number_of_text(class, "main"), type = number_of_text(class, "([Ljava/lang/String;)V");
    for (uint64_t at = 0; name && type && at < class.size; at++)
        if (pair_at(class, at + 2) == name && pair_at(class, at + 4) == type &&
            (pair_at(class, at) & PUBLIC_STATIC) == PUBLIC_STATIC)
            return true;
    return false;
}

bool java_class_can_start(struct span class, const char *name)
{
    g_autofree struct span *constants = g_new0(struct span, UINT16_MAX + 1);
    struct span rest = span_from(class, FIRST_CONSTANT);
    for (unsigned i = 1; i < pair_at(class, CONSTANT_COUNT); rest = skip_constant(rest, &i))
        constants[i] = rest;
    /* The flags, the class itself and its parent follow. */
    return span_starts_with(class, "\xca\xfe\xba\xbe") && is_class(constants, pair_at(rest, 2), name) &&
           (java_class_has_text(class, "main") || !is_class(constants, pair_at(rest, 4), "java/lang/Object"));
}
