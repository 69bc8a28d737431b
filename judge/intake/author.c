#include "judge/intake/author.h"

#include "judge/intake/author_labels.h"
#include "judge/intake/author_page.h"
#include "judge/intake/author_values.h"

#include <string.h>

enum {
    LONGEST_LINE = 600, /* in characters */
    MOST_LINES = 300,
};

struct reading {
    char *slots[SLOT_COUNT];
    char *first_line; /* if it had no label */
    int lines;
    bool begun;          /* something other than a heading has been read */
    int last_slot;       /* that was filled */
    int waiting_slot;    /* a label whose value has not come yet */
    bool waits_for_cell; /* that label's own cell has ended */
};

static bool holds_a_name(int slot)
{
    return slot == AUTHOR_NAME || slot == SLOT_MIDDLE_NAME || slot == SLOT_LAST_NAME || slot == SLOT_AUTHOR;
}

static char *trimmed(const char *text, size_t length)
{
    while (length > 0 && strchr(" ,;|", text[length - 1]))
        length--;
    return g_strchug(g_strndup(text, length));
}

/* The first value of each slot stands, except that an address comes in parts. */
static void fill(struct reading *reading, int slot, const char *text, enum name_evidence evidence)
{
    g_autofree char *value = holds_a_name(slot)     ? name_extract(text, evidence)
                             : slot == AUTHOR_EMAIL ? email_find(text)
                                                    : g_strdup(text);
    g_autofree char *earlier = g_steal_pointer(&reading->slots[slot]);
    if (earlier && slot == AUTHOR_ADDRESS && strlen(earlier) < LONGEST_LINE)
        reading->slots[slot] = g_strjoin(", ", earlier, value, NULL);
    else
        reading->slots[slot] = earlier ? g_steal_pointer(&earlier) : g_steal_pointer(&value);
    reading->begun = true;
    reading->last_slot = slot;
}

static void read_unlabelled(struct reading *reading, const char *text)
{
    g_auto(GStrv) parts = g_strsplit_set(text, ",;|", -1);
    for (char **part = parts; *part; part++) {
        const enum author_field field = value_guess_field(g_strstrip(*part));
        if (!**part || (field == AUTHOR_FIELD_COUNT && value_is_heading(*part)))
            continue;
        const bool may_be_address = reading->last_slot == AUTHOR_ADDRESS || !reading->slots[AUTHOR_ADDRESS];
        if (field != AUTHOR_FIELD_COUNT && (field != AUTHOR_ADDRESS || may_be_address))
            fill(reading, field, *part, NAME_ALONE);
        else if (reading->last_slot == AUTHOR_ADDRESS && g_utf8_strlen(*part, -1) <= 20)
            fill(reading, AUTHOR_ADDRESS, *part, NAME_ALONE);
        else if (!reading->begun)
            reading->first_line = g_strdup(*part);
        reading->begun = true;
    }
}

/* Where the value of `slot` ends: at the line's end, or where something else begins. */
static const char *value_end(const char *value, int slot)
{
    const char *at = value;
    for (; *at; at++) {
        if (at == value || at[-1] != ' ')
            continue;
        const struct author_label label = author_label_known(at);
        const bool after_comma = at - value >= 2 && strchr(",;|", at[-2]);
        const bool is_contact =
            at[strcspn(at, " @")] == '@' || (label.slot >= AUTHOR_MESSENGER && label.slot <= AUTHOR_EMAIL);
        if (after_comma ? label.has_colon || is_contact || holds_a_name(slot) : label.has_colon && slot != SLOT_NONE)
            break;
    }
    return at;
}

/* Skips "1.", "2)" and bullets. */
static const char *skip_list_mark(const char *line)
{
    const char *at = line + strspn(line, "0123456789");
    if (at > line && at <= line + 2 && (*at == '.' || *at == ')'))
        at++;
    else if (at == line && *line && g_utf8_strchr("-*•·–", -1, g_utf8_get_char(line)))
        at = g_utf8_next_char(line);
    else
        return line;
    return *at == ' ' || g_unichar_isalpha(g_utf8_get_char(at)) ? at + strspn(at, " ") : line;
}

/* The label that the line's first value comes under: its own, or one that is waiting. */
static struct author_label opening_label(const struct reading *reading, const char *line, enum name_evidence *evidence)
{
    struct author_label own = author_label_any(line);
    const bool beside = reading->waits_for_cell;
    const bool waiting = reading->waiting_slot != SLOT_NONE && (beside || reading->waiting_slot != SLOT_AUTHOR);
    if (waiting && (own.slot == SLOT_NONE || (beside && !own.has_colon && *own.value))) {
        *evidence = beside ? NAME_BESIDE_LABEL : NAME_NEAR_LABEL;
        return (struct author_label){reading->waiting_slot, false, line};
    }
    if (own.slot == SLOT_OTHER && !*own.value && value_is_heading(line))
        own.slot = SLOT_AUTHOR;
    *evidence = own.has_colon ? NAME_BESIDE_LABEL : NAME_NEAR_LABEL;
    return own;
}

static void read_line(struct reading *reading, const char *line)
{
    enum name_evidence evidence;
    struct author_label label = opening_label(reading, skip_list_mark(line), &evidence);
    reading->waits_for_cell = false;
    for (;;) {
        const char *end = value_end(label.value, label.slot);
        g_autofree char *value = trimmed(label.value, end - label.value);
        reading->waiting_slot = *value ? SLOT_NONE : label.slot;
        if (*value && label.slot == SLOT_NONE)
            read_unlabelled(reading, value);
        else if (*value && (label.slot != SLOT_OTHER || !value_is_heading(value)))
            fill(reading, label.slot, value, evidence);
        if (!*end)
            return;
        label = author_label_known(end);
        evidence = NAME_BESIDE_LABEL;
    }
}

static void read_cell(struct reading *reading, const char *cell)
{
    g_auto(GStrv) lines = g_strsplit(cell, PAGE_LINE_END, -1);
    for (char **line = lines; *line && reading->lines < MOST_LINES; line++) {
        if (!*g_strstrip(*line) || strcmp(*line, ":") == 0)
            continue;
        g_autofree char *shortened = g_utf8_substring(*line, 0, MIN(g_utf8_strlen(*line, -1), LONGEST_LINE));
        read_line(reading, shortened);
        reading->lines++;
    }
}

/* Only the top row of a table that runs across has two labels side by side. */
static bool is_row_of_headings(char **cells)
{
    for (bool after_label = false; *cells; cells++) {
        const struct author_label label = author_label_known(g_strstrip(*cells));
        const bool is_label = label.slot != SLOT_NONE && !*label.value;
        if (is_label && after_label)
            return true;
        after_label = is_label;
    }
    return false;
}

/* `headings` are the labels in the row above, for a table that runs across. Otherwise it is NULL. */
static void read_row(struct reading *reading, char **cells, char **headings)
{
    for (guint i = 0; cells[i]; i++) {
        if (headings) {
            const int slot = author_label_known(headings[i]).slot;
            reading->waiting_slot = slot == SLOT_NONE ? SLOT_OTHER : slot;
        }
        reading->waits_for_cell = i > 0 || headings;
        read_cell(reading, cells[i]);
    }
    if (g_strv_length(cells) > 2) /* a label beside an empty cell gets nothing from the next row */
        reading->waiting_slot = SLOT_NONE;
}

static void read_rows(struct reading *reading, const char *text)
{
    g_auto(GStrv) rows = g_strsplit(text, PAGE_ROW_END, -1);
    g_auto(GStrv) headings = NULL;
    for (char **row = rows; *row; row++) {
        if (!(*row)[strspn(*row, " " PAGE_LINE_END)])
            continue;
        g_auto(GStrv) cells = g_strsplit(*row, PAGE_CELL_END, -1);
        g_auto(GStrv) above = g_steal_pointer(&headings);
        if (!above && g_strv_length(cells) > 3 && is_row_of_headings(cells)) /* three cells or more */
            headings = g_steal_pointer(&cells);
        else
            read_row(reading, cells, above && g_strv_length(above) == g_strv_length(cells) ? above : NULL);
    }
}

static char *whole_name(const struct reading *reading)
{
    char *const *slots = reading->slots;
    if (!slots[AUTHOR_NAME] && slots[SLOT_AUTHOR])
        return g_strdup(slots[SLOT_AUTHOR]);
    if (!slots[AUTHOR_NAME] && reading->first_line)
        return name_extract(reading->first_line, slots[AUTHOR_ADDRESS] ? NAME_FIRST_LINE : NAME_ALONE);
    const char *parts[] = {slots[AUTHOR_NAME], slots[SLOT_MIDDLE_NAME], slots[SLOT_LAST_NAME]};
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] && !(parts[0] && i > 0 && strchr(parts[0], ' ') && word_is_listed(parts[i], parts[0])))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", parts[i]);
    return name->len ? g_strdup(name->str) : NULL;
}

void author_read(GBytes *page, struct author *author)
{
    g_autofree char *text = author_page_text(page);
    struct reading reading = {.last_slot = SLOT_NONE, .waiting_slot = SLOT_NONE};
    read_rows(&reading, text);

    author->fields[AUTHOR_NAME] = whole_name(&reading);
    for (int field = AUTHOR_NAME + 1; field < AUTHOR_FIELD_COUNT; field++)
        author->fields[field] = g_steal_pointer(&reading.slots[field]);
    if (!author->fields[AUTHOR_EMAIL])
        author->fields[AUTHOR_EMAIL] = email_find(text);

    for (int slot = 0; slot < SLOT_COUNT; slot++)
        g_free(reading.slots[slot]);
    g_free(reading.first_line);
}

const char *const author_finding_codes[] = {"no-name", "no-contact", "missing-fields", NULL};

static char *missing_fields(const struct author *author, enum language language, const char *opening)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int field = AUTHOR_NAME + 1; field < AUTHOR_FIELD_COUNT; field++)
        if (!author->fields[field])
            g_string_append_printf(list, "%s%s", list->len ? ", " : opening, author_field_title(field, language));
    return list->len ? g_strdup(list->str) : NULL;
}

void author_check(const struct author *author, GPtrArray *findings)
{
    char *const *fields = author->fields;
    if (!fields[AUTHOR_NAME])
        findings_add(findings, TOPIC_AUTHOR, SEVERITY_WARNING, "no-name",
                     "no name was found in author.html, so the entry is shown by its number; add a line 'Name: ...'",
                     "в author.html не е открито име и решението се показва с номера си; добавете ред „Име: ...“");
    if (!fields[AUTHOR_ADDRESS] && !fields[AUTHOR_PHONE] && !fields[AUTHOR_MOBILE] && !fields[AUTHOR_EMAIL])
        findings_add(findings, TOPIC_AUTHOR, SEVERITY_WARNING, "no-contact",
                     "author.html gives no way to reach the author: no address, phone or e-mail",
                     "в author.html няма как да се стигне до автора: липсват адрес, телефон и електронна поща");
    char *english = missing_fields(author, LANGUAGE_EN, "not found in author.html: ");
    if (english)
        findings_take(findings, TOPIC_AUTHOR, SEVERITY_WARNING, "missing-fields", english,
                      missing_fields(author, LANGUAGE_BG, "в author.html не са открити: "));
}
