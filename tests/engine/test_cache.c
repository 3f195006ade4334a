#include "support.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "engine/cache/cache.h"

enum { ENTRY_SIZE = 100 * 1000, ENTRIES = 60 };

static const char *folder;

static const char *database_path(void) {
    return path_join(&test_arena, folder, "cache.sqlite");
}

static int make_folder(void **state) {
    (void)state;
    folder = mkdtemp(arena_printf(&test_arena, "/tmp/assay-test-XXXXXX"));
    return !folder;
}

static int remove_folder(void **state) {
    return unlink(database_path()) || rmdir(folder) || free_test_arena(state);
}

static Cache *open_cache(void) {
    Cache *cache = cache_open((StringList){&folder, 1, 1}, false, &test_arena);
    assert_false(cache_get(&(Str){0}, cache, (Hash128){ENTRIES + 1, 0}, &test_arena));
    return cache;
}

static void put_entries(Cache *cache, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        Str bytes = {memset(arena_take(&test_arena, ENTRY_SIZE), (int)i, ENTRY_SIZE), ENTRY_SIZE};
        cache_put(cache, (Hash128){i, i}, bytes, true);
    }
}

static size_t entries_on_disk(void) {
    Cache *reader = open_cache();
    size_t count = 0;
    Str bytes;
    for (size_t i = 0; i < ENTRIES; i++)
        count += cache_get(&bytes, reader, (Hash128){i, i}, &test_arena) && bytes.size == ENTRY_SIZE &&
                 bytes.data[0] == (char)i;
    cache_close(reader);
    return count;
}

static void test_a_first_run_stores_as_it_goes(void **state) {
    (void)state;
    Cache *cache = open_cache();
    put_entries(cache, 0, ENTRIES);
    assert_in_range(entries_on_disk(), ENTRIES / 2, ENTRIES - 1);
    assert_true(cache_get(&(Str){0}, cache, (Hash128){0, 0}, &test_arena));
    cache_close(cache);
    assert_int_equal(entries_on_disk(), ENTRIES);
}

static void test_a_later_run_stores_at_its_end(void **state) {
    (void)state;
    Cache *cache = open_cache();
    put_entries(cache, 0, 1);
    cache_close(cache);
    cache = open_cache();
    put_entries(cache, 1, ENTRIES);
    assert_int_equal(entries_on_disk(), 1);
    cache_close(cache);
    assert_int_equal(entries_on_disk(), ENTRIES);
}

static void test_a_batch_that_meets_a_lock_is_stored_later(void **state) {
    (void)state;
    Cache *cache = open_cache();
    sqlite3 *other = NULL;
    assert_int_equal(sqlite3_open_v2(database_path(), &other, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    put_entries(cache, 0, ENTRIES);
    sqlite3_close(other);
    assert_int_equal(entries_on_disk(), 0);
    assert_true(cache_store(cache));
    cache_close(cache);
    assert_int_equal(entries_on_disk(), ENTRIES);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {IN_FOLDER(test_a_first_run_stores_as_it_goes),
                                       IN_FOLDER(test_a_later_run_stores_at_its_end),
                                       IN_FOLDER(test_a_batch_that_meets_a_lock_is_stored_later)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
