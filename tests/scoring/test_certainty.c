#include "scoring/confidence.h"
#include "scoring/noise.h"
#include "tests/scoring/sample_standings.h"

TEST(an_entry_that_wins_every_test_is_sure_of_its_prize)
{
    scoped(standings) struct standings *standings = sample_standings("standard", "1 1 1 | 2 2 2 | x x x");
    scoped(confidence) struct confidence *confidence = confidence_estimate(standings);
    for (int e = 0; e < 3; e++) {
        assert_int_equal(confidence->outlooks[e].best_rank, e + 1);
        assert_int_equal(confidence->outlooks[e].worst_rank, e + 1);
        for (int prize = 0; prize < 3; prize++)
            assert_int_equal(confidence->outlooks[e].chances[prize], prize == e && e < 2 ? MILLIONTHS : 0);
    }
}

/* The first entry wins when its two tests are at least two of the three drawn: 20 times in 27. */
TEST(chances_match_the_binomial_and_repeat_exactly)
{
    scoped(standings) struct standings *standings = sample_standings("standard", "1 1 x | x x 1");
    scoped(confidence) struct confidence *confidence = confidence_estimate(standings);
    scoped(confidence) struct confidence *again = confidence_estimate(standings);
    const struct outlook *leader = &confidence->outlooks[0];
    assert_in_range(leader->chances[0], MILLIONTHS * 19 / 27, MILLIONTHS * 21 / 27);
    assert_int_equal(leader->chances[0] + confidence->outlooks[1].chances[0], MILLIONTHS);
    assert_int_equal(leader->chances[0], again->outlooks[0].chances[0]);
    assert_int_equal(leader->best_rank, 1);
    assert_int_equal(leader->worst_rank, 2);
}

TEST(tied_entries_share_their_chances_and_the_jury_can_part_them)
{
    scoped(standings) struct standings *standings = sample_standings("standard", "1 2 | 1 2");
    scoped(confidence) struct confidence *tied = confidence_estimate(standings);
    assert_int_equal(tied->outlooks[1].chances[0], MILLIONTHS / 2);
    assert_int_equal(tied->outlooks[1].chances[1], MILLIONTHS / 2);
    assert_int_equal(tied->outlooks[1].worst_rank, 1);

    standings->entries[1].adjustment = 1;
    scoped(confidence) struct confidence *parted = confidence_estimate(sample_scored(standings));
    assert_int_equal(standings->entries[0].number, 2);
    assert_int_equal(parted->outlooks[0].chances[0], MILLIONTHS);
}

TEST(a_doubt_is_never_rounded_away)
{
    assert_string_equal(chance_format(1000).text, "<1%");
    assert_string_equal(chance_format(999000).text, ">99%");
    assert_string_equal(chance_format(MILLIONTHS).text, "100%");
}

TEST(noise_matters_only_at_close_prize_boundaries)
{
    static const struct {
        const char *formula, *runs, *expected; /* "PLACE: NUMBER..." for each boundary */
    } cases[] = {
        {"standard", "100@5000 | 100@5100 | 200@5000", "1: 1 2;"},
        {"standard", "100@5000 | 120@5000 | 200@5000", ""},
        {"standard", "100@4 | 100@9", ""},
        {"standard", "100@4 | 100@120", "1: 1 2;"},
        {"standard", "1 | 2 | 100@5000 | 101@5000 | 102@4900 | 300@5000", "3: 3 4 5;"},
        {"standard", "1 | 2 | 3 | 100@5000 | 100@5100", ""},
        {"standard", "100@5000 | E100@5100 | D100@5000", ""},
        {"moves", "100@5000 | 100@5100 | 101@200", "1: 1 2;"},
        {"moves", "100@1000 | 100@5000", ""},
        {"100 * best / moves", "100@5000 | 100@5100", ""},
        {"100 * ratio(fastest, time)", "1@1000 | 1@1100 | 1@9000", "1: 1 2;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scoped(standings) struct standings *standings = sample_standings(cases[i].formula, cases[i].runs);
        g_autoptr(GArray) boundaries = noise_find_boundaries(standings);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint b = 0; b < boundaries->len; b++) {
            const struct boundary *boundary = &g_array_index(boundaries, struct boundary, b);
            g_string_append_printf(text, "%d:", boundary->place);
            for (guint e = 0; e < boundary->entries->len; e++)
                g_string_append_printf(text, " %d", (int)g_array_index(boundary->entries, int64_t, e));
            g_string_append_c(text, ';');
        }
        assert_string_equal(text->str, cases[i].expected);
    }
}

TEST(an_entry_at_two_boundaries_is_timed_once)
{
    scoped(standings) struct standings *standings = sample_standings("standard", "9@5000 | 9@5001 | 9@5002 | 90");
    g_autoptr(GArray) boundaries = noise_find_boundaries(standings);
    g_autoptr(GArray) entries = noise_entries(boundaries);
    assert_int_equal(boundaries->len, 2);
    assert_int_equal(entries->len, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_that_wins_every_test_is_sure_of_its_prize),
        cmocka_unit_test(chances_match_the_binomial_and_repeat_exactly),
        cmocka_unit_test(tied_entries_share_their_chances_and_the_jury_can_part_them),
        cmocka_unit_test(a_doubt_is_never_rounded_away),
        cmocka_unit_test(noise_matters_only_at_close_prize_boundaries),
        cmocka_unit_test(an_entry_at_two_boundaries_is_timed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
