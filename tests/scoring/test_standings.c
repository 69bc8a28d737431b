#include "scoring/points.h"
#include "tests/scoring/sample_standings.h"

/* "NUMBER:RANK:POINTS" for each entry, in order. */
static void assert_order(const struct standings *standings, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t e = 0; e < standings->entry_count; e++) {
        const struct standings_entry *entry = &standings->entries[e];
        g_string_append_printf(text, "%s%d:%d:%s", e ? " " : "", (int)entry->number, entry->rank,
                               points_exact(entry->points).text);
    }
    assert_string_equal(text->str, expected);
}

TEST(points_and_ranks_follow_the_rules)
{
    static const struct {
        const char *formula, *runs, *expected;
    } cases[] = {
        {"standard", "4 | 3", "2:1:100.0 1:2:75.0"},
        {"standard", "3@100 | 3@5100 | 3@10000", "1:1:100.0 2:2:90.0 3:3:80.2"},
        {"standard", "3@1 | 3@99", "1:1:100.0 2:1:100.0"},
        {"standard", "0 | 0 | 2", "1:1:100.0 2:1:100.0 3:3:0.0"},
        {"standard", "3 x | 6 5", "2:1:75.0 1:2:50.0"},
        {"standard", "1 | 2 | 2 | 4", "1:1:100.0 2:2:50.0 3:2:50.0 4:4:25.0"},
        {"standard", "4 | D1 | E2", "1:1:100.0 3:0:200.0 2:0:0.0"},
        {"standard", "x | E7", "1:1:0.0 2:0:100.0"},
        {"standard", "2 | E0", "1:1:100.0 2:0:200.0"},
        {"moves", "3@900 | 3@500 | 3@500 | 4", "2:1:100.0 3:1:100.0 1:3:100.0 4:4:75.0"},
        {"10 * fastest / time", "3@1100 | 3@600 | D3@200", "2:1:10.0 1:2:5.0 3:0:0.0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scoped(standings) struct standings *standings = sample_standings(cases[i].formula, cases[i].runs);
        assert_order(standings, cases[i].expected);
    }
}

TEST(weights_and_adjustments_make_the_total)
{
    scoped(standings) struct standings *standings = sample_unscored(sample_rules("standard"), "1 x | x 1 | D1 1");
    standings->tests[1].weight = 3;
    standings->entries[2].adjustment = MILLIONTHS;
    assert_order(sample_scored(standings), "2:1:75.0 1:2:25.0 3:0:0.0");
    standings->entries[1].adjustment = 50500000;
    assert_order(sample_scored(standings), "1:1:75.5 2:2:75.0 3:0:0.0");
}

TEST(more_can_be_better)
{
    struct scoring_rules rules = sample_rules("standard");
    rules.more_is_better = true;
    scoped(standings) struct standings *standings = sample_scored(sample_unscored(rules, "0 0 | 8 0 | 2 0"));
    assert_order(standings, "2:1:100.0 3:2:62.5 1:3:50.0");
}

TEST(no_entry_changes_the_points_of_others_under_the_reference_preset)
{
    scoped(standings) struct standings *standings = sample_unscored(sample_rules("reference"), "20 | 40 | 5");
    standings->tests[0].reference = 10;
    assert_order(sample_scored(standings), "3:1:200.0 1:2:50.0 2:3:25.0");
}

TEST(the_order_of_tests_cannot_break_a_tie)
{
    enum {
        TESTS = 23
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 50; round++) {
        const struct scoring_rules rules = sample_rules("100 / moves * (1 - 0.2 * time / time_limit)");
        scoped(standings) struct standings *standings = standings_new(&rules, TESTS, 2);
        const int shift = g_rand_int_range(random, 1, TESTS);
        for (int t = 0; t < TESTS; t++) {
            standings->tests[t].weight = 0.1;
            standings->entries[0].runs[t] = standings->entries[1].runs[(t + shift) % TESTS] = (struct standings_run){
                .judged = true, .objective = g_rand_int_range(random, 1, 999), .cpu_ms = g_rand_int(random) % 9999};
        }
        standings->entries[0].counts = standings->entries[1].counts = true;
        assert_int_equal(sample_scored(standings)->entries[1].rank, 1);
    }
}

TEST(prizes_go_by_place_and_a_tie_across_one_is_flagged)
{
    static const struct {
        const char *runs, *expected;
    } cases[] = {
        {"1|2|3|4|5|6", "1 2 3 4 4 0 "},
        {"1|2|2|4|5|6", "1 2! 2! 4 4 0 "},
        {"1|2|3|4|4|6", "1 2 3 4 4 0 "},
        {"1|2|3|4|5|5", "1 2 3 4 4! 4! "},
        {"1|x|x", "1 0 0 "},
        {"2|E1", "1 0 "},
        {"1|2|3|4|5|6|6", "1 2 3 4 4 0 0 "},
    };
    struct scoring_rules rules = sample_rules("standard");
    rules.consolation = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scoped(standings) struct standings *standings = sample_scored(sample_unscored(rules, cases[i].runs));
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t e = 0; e < standings->entry_count; e++)
            g_string_append_printf(text, "%d%s ", standings->entries[e].prize,
                                   standings->entries[e].prize_tied ? "!" : "");
        assert_string_equal(text->str, cases[i].expected);
    }
}

TEST(only_scored_entries_have_pending_runs)
{
    scoped(standings) struct standings *standings = sample_standings("standard", "1 ? | E? ? | D? ?");
    assert_int_equal(standings->pending_runs, 3);
    assert_order(standings, "1:1:50.0 2:0:0.0 3:0:0.0");
}

TEST(points_are_rounded_for_people)
{
    assert_string_equal(points_format(97305000, 2).text, "97.31");
    assert_string_equal(points_format(99999999, 2).text, "100.00");
    assert_string_equal(points_format(-1, 2).text, "0.00");
    assert_string_equal(points_exact(-500000).text, "-0.5");
    assert_string_equal(points_exact(1).text, "0.000001");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_and_ranks_follow_the_rules),
        cmocka_unit_test(weights_and_adjustments_make_the_total),
        cmocka_unit_test(more_can_be_better),
        cmocka_unit_test(no_entry_changes_the_points_of_others_under_the_reference_preset),
        cmocka_unit_test(the_order_of_tests_cannot_break_a_tie),
        cmocka_unit_test(prizes_go_by_place_and_a_tie_across_one_is_flagged),
        cmocka_unit_test(only_scored_entries_have_pending_runs),
        cmocka_unit_test(points_are_rounded_for_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
