#include "base/html.h"
#include "tests/support/unit.h"

TEST(arguments_are_escaped_and_the_format_is_not)
{
    g_autoptr(GString) html = g_string_new(NULL);
    html_append(html, "<b title=\"%s\">%s %d</b>", "\"'", "<i>&Иван\xff", 7);
    assert_string_equal(html->str, "<b title=\"&quot;&apos;\">&lt;i&gt;&amp;Иван\uFFFD 7</b>");
}

TEST(a_template_is_filled_once)
{
    g_autoptr(json_t) values = json_pack("{ss ss}", "name", "<{{body}}>", "body", "<p>{{name}}</p>");
    g_autoptr(GString) html = g_string_new(NULL);
    html_fill(html, "<h1>{{name}}</h1>{{{body}}}.", values);
    assert_string_equal(html->str, "<h1>&lt;{{body}}&gt;</h1><p>{{name}}</p>.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_escaped_and_the_format_is_not),
        cmocka_unit_test(a_template_is_filled_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
