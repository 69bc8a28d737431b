#include "judge/intake/author_values.h"

#include <string.h>

enum {
    LONGEST_NAME = 100
};

static const char address_words[] =
    "ул улица бул булевард жк гр град село кв квартал бл блок вх вход ет ап пл площад обл област общ община пк "
    "българия софия пловдив варна бургас русе плевен ul bul gr jk zh kv bl ap apt str street road rd avenue ave "
    "boulevard blvd lane square city village bulgaria plovdiv varna burgas";
static const char occupation_words[] = "ученик ученичка студент студентка работещ работеща безработен безработна "
                                       "служител пенсионер pupil student employed unemployed";
static const char heading_words[] = "автор автора данни информация конкурс конкурса задача изместване компютри author "
                                    "about details information contest entry task shifting";
static const char place_words[] = "цар княз хан свети света генерал академик стара нова нови горна долна велико "
                                  "училище гимназия университет school university new saint";
static const char empty_words[] = "няма нямам не none no unknown";

bool word_is_listed(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

/* The runs of letters, in lower case. */
static char **words_of(const char *text)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        g_string_append_unichar(letters, g_unichar_isalpha(c) ? g_unichar_tolower(c) : ' ');
    }
    return g_strsplit(letters->str, " ", -1);
}

bool text_mentions(const char *text, const char *list)
{
    g_auto(GStrv) words = words_of(text);
    for (char **word = words; *word; word++)
        if (word_is_listed(*word, list))
            return true;
    return false;
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

static char *digits_of(const char *text)
{
    GString *digits = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isdigit(*text))
            g_string_append_c(digits, *text);
    return g_string_free(digits, false);
}

char *email_find(const char *text)
{
    if (!strchr(text, '@'))
        return NULL;
    g_autoptr(GRegex) form = g_regex_new("[A-Za-z0-9_][A-Za-z0-9._%+'-]{0,63}@[A-Za-z0-9-]{1,63}"
                                         "(\\.[A-Za-z0-9-]{1,63}){1,6}",
                                         0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(form, text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

bool email_check(const char *text, struct error *error)
{
    g_autofree char *found = g_str_is_ascii(text) ? email_find(text) : NULL;
    return g_strcmp0(found, text) == 0 ||
           error_set(error, "'%s' is not an e-mail address such as name@example.org", text);
}

/* A Bulgarian number as it is dialled at home, from the first number in the text. */
static char *national_number(const char *text)
{
    text += strcspn(text, "0123456789");
    g_autofree char *first = g_strndup(text, strspn(text, "0123456789 ()/.-"));
    g_autofree char *digits = digits_of(first);
    const char *rest = digits + strspn(digits, "0");
    if (!g_str_has_prefix(rest, "359") || strlen(rest) < 10)
        return g_steal_pointer(&digits);
    return g_strconcat("0", rest + 3 + (rest[3] == '0'), NULL);
}

static enum author_field guess_number(const char *text)
{
    g_autofree char *number = national_number(text);
    if (matches("^0(8[789]|9[89])\\d{7}$", number))
        return AUTHOR_MOBILE;
    if (strlen(number) >= 7 && strchr("0+(", *text))
        return AUTHOR_PHONE;
    return matches("^[1-9]\\d\\d-?\\d{3}-?\\d{2,3}$", text) ? AUTHOR_MESSENGER : AUTHOR_FIELD_COUNT;
}

static bool looks_like_address(const char *text)
{
    return text_mentions(text, address_words) ||
           matches("(^| )(ж\\. ?к|с)\\. ?[\"„\\p{Lu}]|^\\d{4} \\p{Lu}|^\\p{Lu}\\p{L}+ (?!20)\\d{4}$", text);
}

enum author_field value_guess_field(const char *text)
{
    if (strchr(text, '@'))
        return AUTHOR_EMAIL;
    if (!text[strspn(text, "0123456789 +()/.-")])
        return guess_number(text);
    if (text_mentions(text, occupation_words))
        return AUTHOR_OCCUPATION;
    return looks_like_address(text) ? AUTHOR_ADDRESS : AUTHOR_FIELD_COUNT;
}

bool value_is_heading(const char *text)
{
    return text_mentions(text, heading_words);
}

/* A labelled name may be odd ("Team 7", "София Иванова"), but it is not a street, a number or a mailbox. */
static bool may_be_name(const char *name)
{
    g_autofree char *digits = digits_of(name);
    g_autofree char *lower = g_utf8_strdown(name, -1);
    if (!matches("\\p{L}", name) || g_utf8_strlen(name, -1) > LONGEST_NAME || strlen(digits) > 3 || strchr(name, '@') ||
        word_is_listed(lower, empty_words))
        return false;
    const bool runs_on = matches(":( |$)", name) || (matches(" \\d", name) && matches("( [^ ]+){3}", name));
    if (runs_on) /* into another label, a house number or a school class */
        return false;
    return !looks_like_address(name) || matches("^(София \\p{Lu}\\p{Ll}+а( |$)|\\p{Lu}\\p{Ll}+ Lane$)", name);
}

/* Streets and towns are named after people too, so a bare line needs two signs of the three. */
static bool is_plainly_a_name(const char *name, bool address_is_elsewhere)
{
    if (!matches("^\\p{Lu}[\\p{L}'’-]+( \\p{Lu}(\\.|[\\p{L}'’-]+)){1,3}$", name) || text_mentions(name, place_words))
        return false;
    const bool has_surname = matches("(?i)([ое]ва?|[сцчш]к[иа]|[oe]va?|sk[iya])$", name);
    const bool has_three_names = strchr(name, ' ') != strrchr(name, ' ');
    return has_surname + has_three_names + address_is_elsewhere >= 2;
}

char *name_extract(const char *text, enum name_evidence evidence)
{
    g_auto(GStrv) parts = g_regex_split_simple("[,;|]| [(<]| [-–—] ", text, 0, 0);
    const char *name = parts[0] ? g_strstrip(parts[0]) : "";
    if (!may_be_name(name))
        return NULL;
    if (evidence == NAME_NEAR_LABEL && (!matches("^\\p{Lu}[\\p{L} .'’-]*$", name) || text_mentions(name, place_words)))
        return NULL;
    if (evidence >= NAME_FIRST_LINE && !is_plainly_a_name(name, evidence == NAME_FIRST_LINE))
        return NULL;
    return g_strdup(name);
}

static char *letters_and_digits(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    GString *key = g_string_new(NULL);
    for (const char *at = normal; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
    return g_string_free(key, false);
}

char *value_match_key(enum author_field field, const char *value)
{
    if (!value)
        return NULL;
    if (field == AUTHOR_EMAIL)
        return strchr(value, '@') ? g_utf8_strdown(value, -1) : NULL;
    const bool is_phone = field == AUTHOR_PHONE || field == AUTHOR_MOBILE;
    g_autofree char *key = is_phone ? national_number(value) : letters_and_digits(value);
    if (strlen(key) < (is_phone ? 5 : 1) || word_is_listed(key, empty_words) || strcmp(key, "na") == 0)
        return NULL;
    return g_steal_pointer(&key);
}
