/* Finds sources that are alike, in two steps. An index of fingerprints gives the few pairs that share several, in time
 * that grows with the number of entries. Only those are then compared token by token. */
#include "contest/jury/likeness/passages.h"
#include "contest/jury/likeness/search.h"
#include "judge/intake/bundle.h"

enum {
    FEWEST_TOKENS = 32, /* less in common can be chance */
    FEWEST_FINGERPRINTS = 3,
    /* A small change spoils every run that covers it, so two sources share a smaller part of their fingerprints than
     * of their tokens. */
    FINGERPRINT_LENIENCE = 4,
};

struct posting {
    uint64_t fingerprint;
    int32_t author, number;
};

static struct listing *read_listing(const struct likeness_search *search, const struct entry *entry,
                                    struct error *error)
{
    const struct contest *contest = search->contest;
    const bool is_stored = entry && entry->bundle_hash.hex[0];
    g_autoptr(GBytes) bundle = is_stored ? store_read(&contest->store, &entry->bundle_hash, error) : NULL;
    g_autoptr(GPtrArray) files = !is_stored ? entry_files_new() : bundle ? bundle_open(bundle, error) : NULL;
    if (is_stored && !files) {
        error_wrap(error, "cannot read the sources of %s", entry->id);
        return NULL;
    }
    if (!entry)
        contest->task->add_public_sources(contest->task, files);
    return listing_new(search->languages, files, contest->settings->entries.encoding);
}

const struct listing *search_listing(struct likeness_search *search, struct compared_entry *compared,
                                     struct error *error)
{
    if (!compared->listing && (compared->listing = read_listing(search, compared->entry, error)))
        listing_discount(compared->listing, search->discounted);
    return compared->listing;
}

static void discount_starters(struct likeness_search *search)
{
    g_autoptr(GPtrArray) files = entry_files_new();
    task_add_starters(files);
    scoped(listing) struct listing *starters = listing_new(search->languages, files, "utf-8");
    g_array_append_vals(search->discounted, starters->hashes->data, starters->hashes->len);
    hash_set_finish(search->discounted);
    if (hash_set_has(search->discounted, 0))
        g_array_remove_index(search->discounted, 0);
}

static bool add_postings(struct likeness_search *search, struct compared_entry *compared, GArray *postings,
                         struct error *error)
{
    scoped(listing) struct listing *listing = read_listing(search, compared->entry, error);
    if (!listing)
        return false;
    g_autoptr(GArray) fingerprints = fingerprints_choose(listing->hashes);
    guint own = 0;
    for (guint i = 0; i < fingerprints->len; i++) {
        const struct posting posting = {g_array_index(fingerprints, uint64_t, i), (int32_t)compared->author,
                                        (int32_t)compared->public.number};
        if (hash_set_has(search->discounted, posting.fingerprint))
            continue;
        g_array_append_val(postings, posting);
        own++;
    }
    compared->is_starter = own < FEWEST_FINGERPRINTS && fingerprints->len >= own + FEWEST_FINGERPRINTS;
    return true;
}

static int by_fingerprint_and_author(const void *a, const void *b)
{
    const struct posting *first = a, *second = b;
    return first->fingerprint != second->fingerprint ? (first->fingerprint > second->fingerprint ? 1 : -1)
                                                     : first->author - second->author;
}

/* Postings from `start` up to `end`: the entries of earlier authors that have one fingerprint. */
struct posting_range {
    guint start, end;
};

struct indexed_entry {
    guint fingerprints; /* that are not discounted */
    GArray *shared;     /* of struct posting_range; may be NULL */
    guint hits;         /* fingerprints in common with the entry in hand */
};

static void clear_indexed(void *pointer)
{
    g_clear_pointer(&((struct indexed_entry *)pointer)->shared, g_array_unref);
}

static void index_fingerprint(GArray *index, const struct posting *postings, guint start, guint end)
{
    struct posting_range earlier = {start, start};
    for (guint i = start; i < end; i++) {
        struct indexed_entry *entry = &g_array_index(index, struct indexed_entry, postings[i].number);
        entry->fingerprints++;
        if (postings[i].author != postings[earlier.end].author)
            earlier.end = i;
        if (earlier.end > start)
            g_array_append_val(entry->shared = entry->shared ?: g_array_new(false, false, sizeof earlier), earlier);
    }
}

/* Of struct indexed_entry, by number. What many authors share is discounted instead. */
static GArray *make_index(struct likeness_search *search, GArray *postings)
{
    GArray *index = g_array_set_size(g_array_new(false, true, sizeof(struct indexed_entry)), search->compared->len);
    g_array_set_clear_func(index, clear_indexed);
    g_array_sort(postings, by_fingerprint_and_author);
    const struct posting *all = (const struct posting *)postings->data;
    for (guint start = 0, end; start < postings->len; start = end) {
        guint authors = 1;
        for (end = start + 1; end < postings->len && all[end].fingerprint == all[start].fingerprint; end++)
            authors += all[end].author != all[end - 1].author;
        if (authors >= search->many_authors)
            g_array_append_val(search->discounted, all[start].fingerprint);
        else
            index_fingerprint(index, all, start, end);
    }
    hash_set_finish(search->discounted);
    return index;
}

static bool compare_closely(struct likeness_search *search, struct compared_entry *const sides[2], int least_percent,
                            struct error *error)
{
    if (!search_listing(search, sides[0], error) || !search_listing(search, sides[1], error))
        return false;
    for (int side = 0; side < 2; side++) {
        const guint shared = shared_tokens(sides[side]->listing, sides[!side]->listing);
        const int percent = shared >= FEWEST_TOKENS ? (int)(100ULL * shared / sides[side]->listing->own_tokens) : 0;
        if (percent >= least_percent) {
            struct likeness *likeness = search_pair(search, sides[0], sides[1]);
            likeness->source_percents[likeness->entries[0] != &sides[side]->public] = percent;
        }
    }
    return true;
}

static bool compare_with_earlier(struct likeness_search *search, const GArray *postings, GArray *index, guint number,
                                 int least_percent, struct error *error)
{
    struct indexed_entry *all = (struct indexed_entry *)index->data;
    g_autoptr(GArray) others = g_array_new(false, false, sizeof(int32_t));
    for (guint i = 0; all[number].shared && i < all[number].shared->len; i++) {
        const struct posting_range range = g_array_index(all[number].shared, struct posting_range, i);
        for (guint place = range.start; place < range.end; place++)
            if (all[g_array_index(postings, struct posting, place).number].hits++ == 0)
                g_array_append_val(others, g_array_index(postings, struct posting, place).number);
    }
    for (guint i = 0; i < others->len; i++) {
        const int32_t other = g_array_index(others, int32_t, i);
        const guint hits = all[other].hits, fewest = MIN(all[number].fingerprints, all[other].fingerprints);
        all[other].hits = 0;
        if (hits >= FEWEST_FINGERPRINTS && 100 * FINGERPRINT_LENIENCE * hits >= least_percent * fewest &&
            !compare_closely(
                search,
                (struct compared_entry *const[]){search->compared->pdata[number], search->compared->pdata[other]},
                least_percent, error))
            return false;
    }
    return true;
}

bool compare_sources(struct likeness_search *search, int least_percent, struct error *error)
{
    discount_starters(search);
    g_autoptr(GArray) postings = g_array_new(false, false, sizeof(struct posting));
    for (guint number = 0; number < search->compared->len; number++)
        if (search->compared->pdata[number] && !add_postings(search, search->compared->pdata[number], postings, error))
            return false;
    g_autoptr(GArray) index = make_index(search, postings);
    for (guint number = 0; number < index->len; number++)
        if (!compare_with_earlier(search, postings, index, number, least_percent, error))
            return false;
    return true;
}
