#include "db/store.h"
#include "tests/support/unit.h"

static GBytes *sample(size_t size, bool compressible)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(size);
    char *data = g_malloc(size + 1);
    for (size_t i = 0; i < size; i++)
        data[i] = compressible ? "LRUD"[g_rand_int(random) % 4] : (char)g_rand_int(random);
    return g_bytes_new_take(data, size);
}

static struct hash put(const struct store *store, GBytes *content)
{
    struct error error;
    struct hash hash;
    assert_ok(store_put(store, g_bytes_get_data(content, NULL), g_bytes_get_size(content), &hash, &error), &error);
    return hash;
}

static char *stored_path(const struct store *store, const struct hash *hash, bool packed)
{
    return g_strdup_printf("%s/store/%.2s/%s%s", store->folder, hash->hex, hash->hex, packed ? ".zst" : "");
}

TEST(what_goes_in_comes_out_and_is_packed_where_that_pays)
{
    static const size_t sizes[] = {0, 1, 4096, 4097, 131071, 131072, 131073, 262144, 1000000};
    scoped(scratch) struct scratch *scratch = test_scratch();
    const struct store store = {scratch->path};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        struct error error;
        g_autoptr(GBytes) content = sample(sizes[i / 2], i % 2);
        const struct hash hash = put(&store, content);
        g_autoptr(GBytes) back = store_read(&store, &hash, &error);
        assert_ok(back, &error);
        assert_true(g_bytes_equal(back, content));
        g_autofree char *path = stored_path(&store, &hash, i % 2 && sizes[i / 2] > 4096);
        assert_true(path_exists(path));
    }
}

TEST(damage_is_noticed_on_reading)
{
    scoped(scratch) struct scratch *scratch = test_scratch();
    const struct store store = {scratch->path};
    for (int packed = 0; packed <= 1; packed++) {
        struct error error;
        g_autoptr(GBytes) content = sample(300000, packed);
        const struct hash hash = put(&store, content);
        g_autofree char *path = stored_path(&store, &hash, packed);
        assert_int_equal(truncate(path, 50000), 0);
        assert_null(store_read(&store, &hash, &error));
        assert_contains(error.message, "is damaged");

        int64_t freed = 0;
        assert_ok(store_remove(&store, &hash, &freed, &error), &error);
        assert_int_equal(freed, 50000);
        assert_null(store_read(&store, &hash, &error));
        assert_contains(error.message, "is missing");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_goes_in_comes_out_and_is_packed_where_that_pays),
        cmocka_unit_test(damage_is_noticed_on_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
