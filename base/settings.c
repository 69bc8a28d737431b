#include "base/settings.h"

#include "base/assets.h"
#include "base/ini_file.h"
#include "base/messages.h"
#include "base/named_sections.h"
#include "base/setting_values.h"
#include "base/text.h"

#include <string.h>

#define AT(member) .offset = offsetof(struct settings, member)

static const struct setting_key keys[] = {
    {"contest", "title", TYPE_TEXT, AT(title), .preset = "Shifting"},
    {"contest", "deadline", TYPE_DEADLINE, AT(deadline), .preset = NULL, .stays_final = true},
    {"contest", "language", TYPE_LANGUAGE, AT(language), .preset = "en"},
    {"contest", "email", TYPE_TEXT, AT(email), .preset = ""},
    {"contest", "sponsor", TYPE_TEXT, AT(sponsor), .preset = ""},
    {"contest", "logo", TYPE_TEXT, AT(logo), .preset = ""},
    {"contest", "encoding", TYPE_ENCODING, AT(entries.encoding), .preset = TEXT_DEFAULT_ENCODING},
    {"limits", "time", TYPE_DURATION, AT(limits.cpu_ms), .preset = "10s", .stays_final = true},
    {"limits", "wall", TYPE_DURATION, AT(limits.wall_ms), .preset = NULL, .stays_final = true},
    {"limits", "memory", TYPE_SIZE, AT(limits.memory_bytes), .preset = "1GiB", .stays_final = true},
    {"limits", "output", TYPE_SIZE, AT(limits.output_bytes), .preset = "512MiB", .stays_final = true},
    {"limits", "threads", TYPE_INTEGER, AT(limits.threads), "64", .least = 1, .most = 4096, .stays_final = true},
    {"limits", "files", TYPE_INTEGER, AT(limits.files), "1000", .least = 1, .most = 100000, .stays_final = true},
    {"limits", "strict_exit", TYPE_SWITCH, AT(limits.strict_exit), .preset = "no", .stays_final = true},
    {"limits", "strict_format", TYPE_SWITCH, AT(limits.strict_format), .preset = "no", .stays_final = true},
    {"entries", "requires", TYPE_PARTS, AT(entries.requires), .preset = "author doc sources program"},
    {"entries", "languages", TYPE_LINE, AT(entries.languages), .preset = "all"},
    {"entries", "programs", TYPE_KINDS, AT(entries.kinds), .preset = "win32 win64 dotnet java elf"},
    {"entries", "build", TYPE_SWITCH, AT(entries.build), .preset = "yes"},
    {"entries", "require_build", TYPE_SWITCH, AT(entries.require_build), .preset = "no"},
    {"entries", "downloaded_mail", TYPE_SWITCH, AT(entries.downloaded_mail), .preset = "no"},
    {"entries", "max_zip", TYPE_SIZE, AT(entries.max_zip_bytes), .preset = "64MiB"},
    {"entries", "max_unpacked", TYPE_SIZE, AT(entries.max_unpacked_bytes), .preset = "256MiB"},
    {"entries", "max_files", TYPE_INTEGER, AT(entries.max_files), "5000", .least = 1, .most = 1000000},
    {"entries", "max_nesting", TYPE_INTEGER, AT(entries.max_nesting), "3", .least = 0, .most = 10},
    {"entries", "fields", TYPE_TEXT, AT(fields), .preset = "name address occupation mobile email"},
    {"entries", "optional_fields", TYPE_TEXT, AT(optional_fields), .preset = NULL},
    {"entries", "label", TYPE_LINES, AT(labels), .preset = NULL},
    {"scoring", "formula", TYPE_LINE, AT(formula), .preset = "standard", .stays_final = true},
    {"prizes", "prize", TYPE_LINES, AT(prizes), .preset = NULL, .stays_final = true},
    {"prizes", "consolation", TYPE_INTEGER, AT(consolation), "10", .least = 0, .most = 1000000, .stays_final = true},
    {"tests", "test", TYPE_LINES, AT(plan), .preset = NULL},
    {"tests", "live", TYPE_LINES, AT(live_plan), .preset = NULL},
    {"tests", "announce", TYPE_SWITCH, AT(announce_plan), .preset = "yes"},
    {"tests", "share_generator", TYPE_SWITCH, AT(share_generator), .preset = "no"},
    {"server", "registration", TYPE_REGISTRATION, AT(server.registration), .preset = "open"},
    {"server", "code", TYPE_TEXT, AT(server.code), .preset = ""},
    {"server", "interval", TYPE_INTERVAL, AT(server.interval_ms), .preset = "60s"},
    {"server", "start", TYPE_MOMENT, AT(server.start), .preset = NULL},
    {"server", "freeze", TYPE_MOMENT, AT(server.freeze), .preset = NULL},
    {"server", "max_authors", TYPE_INTEGER, AT(server.max_authors), "5000", .least = 1, .most = 1000000},
    {"server", "max_uploads", TYPE_INTEGER, AT(server.max_uploads), "500", .least = 1, .most = 100000},
    {"site", "max_size", TYPE_SIZE_LIMIT, AT(site_max_bytes), .preset = "none"},
    {"slurm", "options", TYPE_TEXT, AT(slurm_options), .preset = ""},
    {"slurm", "folder", TYPE_TEXT, AT(slurm_folder), .preset = ""},
};

enum {
    KEY_COUNT = G_N_ELEMENTS(keys)
};
G_STATIC_ASSERT(KEY_COUNT <= 64); /* the bits of given_keys */

static const struct setting_key *find_key(const struct ini_item *item, struct error *error)
{
    const char *names[KEY_COUNT + 1] = {NULL};
    for (size_t i = 0; i < KEY_COUNT; i++)
        names[i] = keys[i].name;
    const int index = text_index(item->key, names);
    if (index >= 0 && strcmp(keys[index].section, item->section) == 0)
        return &keys[index];
    const char *nearest = text_nearest(item->key, names);
    if (index >= 0)
        error_refuse(error, "'%s' belongs under the heading [%s]", item->key, keys[index].section);
    else if (nearest)
        error_refuse(error, "unknown key '%s'; did you mean '%s'?", item->key, nearest);
    else
        error_refuse(error, "unknown key '%s'", item->key);
    return NULL;
}

struct parsing {
    struct settings *settings;
    int line_of[KEY_COUNT];
};

static bool take_item(void *context, const struct ini_item *item, struct error *error)
{
    struct parsing *parsing = context;
    if (named_heading_is_known(item->section))
        return named_sections_take(parsing->settings->sections, item, error);
    const struct setting_key *key = find_key(item, error);
    if (!key)
        return false;
    int *line = &parsing->line_of[key - keys];
    if (*line && key->type != TYPE_LINES)
        return error_refuse(error, "'%s' is already set on line %d", key->name, *line);
    *line = item->line;
    parsing->settings->given_keys |= UINT64_C(1) << (key - keys);
    return setting_assign(parsing->settings, key, item->value, item->line, error) || error_wrap(error, "%s", key->name);
}

static struct settings *settings_new(void)
{
    struct settings *settings = g_new0(struct settings, 1);
    settings->entries.sections = settings->sections = named_sections_new();
    for (const struct setting_key *key = keys; key < keys + KEY_COUNT; key++)
        setting_init(settings, key);
    return settings;
}

static const char *const default_prizes[] = {"default.prize-1", "default.prize-2", "default.prize-3"};

static bool has_default_prizes(const struct settings *settings)
{
    bool same = settings->prizes->len == G_N_ELEMENTS(default_prizes);
    for (guint i = 0; same && i < settings->prizes->len; i++)
        same = strcmp(g_array_index(settings->prizes, struct setting_line, i).text,
                      message_template(settings->language, default_prizes[i])) == 0;
    return same;
}

static int64_t default_wall_ms(const struct settings *settings)
{
    return MIN(2 * settings->limits.cpu_ms + 1000, LONGEST_DURATION_MS);
}

/* The defaults that depend on other settings. */
static void fill_defaults(struct settings *settings)
{
    if (settings->prizes->len == 0)
        for (size_t i = 0; i < G_N_ELEMENTS(default_prizes); i++)
            setting_add_line(settings->prizes, message_template(settings->language, default_prizes[i]), 0);
    if (settings->limits.wall_ms == 0)
        settings->limits.wall_ms = default_wall_ms(settings);
    settings->entries.build |= settings->entries.require_build;
}

/* 0 for a key that was not given. */
static int line_of(const struct parsing *parsing, const char *name)
{
    size_t i = 0;
    while (strcmp(keys[i].name, name) != 0)
        i++;
    return parsing->line_of[i];
}

static bool make_form(const struct parsing *parsing, const char *name, struct error *error)
{
    struct settings *settings = parsing->settings;
    struct form *form = &settings->form;
    const char *optional = settings->optional_fields ?: line_of(parsing, "fields") ? "" : "messenger phone";
    if (!form_add(form, settings->fields, false, settings->language, error))
        return error_wrap(error, "%s:%d: fields", name, line_of(parsing, "fields"));
    if (!form_add(form, optional, true, settings->language, error))
        return error_wrap(error, "%s:%d: optional_fields", name, line_of(parsing, "optional_fields"));
    for (guint i = 0; i < settings->labels->len; i++) {
        const struct setting_line *label = &g_array_index(settings->labels, struct setting_line, i);
        if (!form_set_label(form, label->text, error))
            return error_wrap(error, "%s:%d: label", name, label->line);
    }
    g_autofree char *required_keys = form_keys(form, false), *optional_keys = form_keys(form, true);
    return setting_set_text(&settings->fields, required_keys) &&
           setting_set_text(&settings->optional_fields, optional_keys);
}

static bool check_server(const struct parsing *parsing, const char *name, struct error *error)
{
    const struct settings *settings = parsing->settings;
    if (settings->server.registration == REGISTRATION_CODE && !*settings->server.code)
        return error_refuse(error, "%s:%d: registration: add the line 'code = ...' that entrants must know", name,
                            line_of(parsing, "registration"));
    return true;
}

const struct settings *settings_parse(const char *text, const char *name, struct error *error)
{
    struct settings *settings = settings_new();
    scoped(settings) const struct settings *parsed = settings;
    struct parsing parsing = {.settings = settings};
    if (!ini_visit(text, name, take_item, &parsing, error) || !make_form(&parsing, name, error) ||
        !check_server(&parsing, name, error) ||
        !awards_read(settings->sections, name, &settings->criteria, &settings->categories, error))
        return NULL;
    fill_defaults(settings);
    if (settings->limits.wall_ms >= settings->limits.cpu_ms)
        return g_steal_pointer(&parsed);
    error_refuse(error, "%s:%d: wall: it must not be less than time, which is %s", name, line_of(&parsing, "wall"),
                 duration_format(settings->limits.cpu_ms).text);
    return NULL;
}

static const struct settings *read_in(const char *path, const char *encoding, struct error *error)
{
    g_autofree char *text = ini_read_text(path, encoding, error);
    scoped(settings) const struct settings *settings = text ? settings_parse(text, path, error) : NULL;
    return settings && categories_check_fields(&settings->categories, &settings->form, path, error)
               ? g_steal_pointer(&settings)
               : NULL;
}

const struct settings *settings_read(const char *path, struct error *error)
{
    scoped(settings) const struct settings *settings = read_in(path, TEXT_DEFAULT_ENCODING, error);
    if (settings && strcmp(settings->entries.encoding, TEXT_DEFAULT_ENCODING) != 0)
        return read_in(path, settings->entries.encoding, error);
    return g_steal_pointer(&settings);
}

void settings_free(const struct settings *settings)
{
    for (const struct setting_key *key = keys; key < keys + KEY_COUNT; key++)
        setting_clear(settings, key);
    g_ptr_array_unref(settings->sections);
    g_free((void *)settings);
}

/* Those that stay final are written apart, so that settings_keep_final keeps the order. */
static void format_sections(GString *out, const struct settings *settings, const char *const *kinds, bool stay_final)
{
    for (guint i = 0; i < settings->sections->len; i++) {
        const struct named_section *section = settings->sections->pdata[i];
        if (section->stays_final == stay_final && (!kinds || g_strv_contains(kinds, section->kind)))
            named_section_format(out, section);
    }
}

char *settings_format(const struct settings *settings, const char *const *sections)
{
    GString *out = g_string_new(NULL);
    for (const struct setting_key *key = keys; key < keys + KEY_COUNT; key++) {
        if (sections && !g_strv_contains(sections, key->section))
            continue;
        if (key == keys || strcmp(key->section, key[-1].section) != 0)
            g_string_append_printf(out, "[%s]\n", key->section);
        setting_format(out, settings, key);
    }
    format_sections(out, settings, sections, false);
    format_sections(out, settings, sections, true);
    return g_string_free(out, false);
}

const struct settings *settings_keep_final(const struct settings *wanted, const struct settings *final,
                                           struct error *error)
{
    /* The default prizes follow the language, which may still change. */
    const bool default_prizes_stay = has_default_prizes(wanted) && has_default_prizes(final);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const struct setting_key *key = keys; key < keys + KEY_COUNT; key++) {
        const bool stays =
            key->stays_final && !(key->offset == offsetof(struct settings, prizes) && default_prizes_stay);
        g_string_append_printf(text, "[%s]\n", key->section);
        setting_format(text, stays ? final : wanted, key);
    }
    format_sections(text, wanted, NULL, false);
    format_sections(text, final, NULL, true);
    return settings_parse(text->str, "the final settings", error);
}

/* Whether it has a default that moves with another key. */
static bool follows_another(const struct settings *settings, const struct setting_key *key)
{
    return (g_str_equal(key->name, "wall") && settings->limits.wall_ms == default_wall_ms(settings)) ||
           (g_str_equal(key->name, "prize") && has_default_prizes(settings)) ||
           (g_str_equal(key->name, "optional_fields") && !*settings->optional_fields);
}

static bool is_dropped(const struct settings *wanted, const struct settings *before, const struct setting_key *key)
{
    if (follows_another(before, key))
        return false;
    if (wanted->given_keys >> (key - keys) & 1)
        return key->type == TYPE_LINES && G_STRUCT_MEMBER(GArray *, wanted, key->offset)->len <
                                              G_STRUCT_MEMBER(GArray *, before, key->offset)->len;
    g_autoptr(GString) preset = g_string_new(NULL), earlier = g_string_new(NULL);
    setting_format(preset, wanted, key);
    setting_format(earlier, before, key);
    return !g_string_equal(preset, earlier);
}

static guint count_section_lines(const struct settings *settings)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < settings->sections->len; i++)
        named_section_format(text, settings->sections->pdata[i]);
    return g_string_replace(text, "\n", "", 0);
}

const char *settings_dropped_key(const struct settings *wanted, const struct settings *before)
{
    for (const struct setting_key *key = keys; key < keys + KEY_COUNT; key++)
        if (is_dropped(wanted, before, key))
            return key->name;
    if (count_section_lines(wanted) >= count_section_lines(before))
        return NULL;
    return ((const struct named_section *)before->sections->pdata[before->sections->len - 1])->kind;
}

const char *settings_template(void)
{
    return asset_get("base/assets/contest.ini")->data;
}
