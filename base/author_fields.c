#include "base/author_fields.h"

static const struct {
    const char *key;
    const char *titles[LANGUAGE_COUNT];
} fields[AUTHOR_FIELD_COUNT] = {
    [AUTHOR_NAME] = {"name", {"name", "име"}},
    [AUTHOR_ADDRESS] = {"address", {"postal address", "пощенски адрес"}},
    [AUTHOR_OCCUPATION] = {"occupation", {"occupation", "занятие"}},
    [AUTHOR_MESSENGER] = {"messenger", {"messenger number", "номер в ICQ или друг месинджър"}},
    [AUTHOR_PHONE] = {"phone", {"landline", "стационарен телефон"}},
    [AUTHOR_MOBILE] = {"mobile", {"mobile", "мобилен телефон"}},
    [AUTHOR_EMAIL] = {"email", {"e-mail", "електронна поща"}},
};

void author_clear(struct author *author)
{
    for (int field = 0; field < AUTHOR_FIELD_COUNT; field++)
        g_clear_pointer(&author->fields[field], g_free);
}

const char *author_field_key(enum author_field field)
{
    return fields[field].key;
}

const char *author_field_title(enum author_field field, enum language language)
{
    return fields[field].titles[language];
}
