#include "view/unexplained.h"

#include "view/notes.h"
#include "view/rerun.h"
#include "view/words.h"

/* The tests that print one message, numbers and types apart. */
struct message_group {
    const struct symptom *symptom; /* of the first */
    struct entry_list entries;
    bool varies; /* some of them have other numbers or types than the first */
};

struct message_groups {
    struct message_group *items;
    size_t count;
    size_t capacity;
};

static const char *message_key(const struct view *view, const struct symptom *symptom)
{
    const struct mismatch *example = symptom->example;
    if (!example || example->anonymous || symptom->is_ending) {
        return symptom->cause->title;
    }
    return (example->kind == MISMATCH_VALUE ? example->field
                                            : run_pattern(view_run(view), example)->title)
        ->text;
}

static int by_tests(const void *left, const void *right)
{
    const struct message_group *a = left;
    const struct message_group *b = right;
    int order = ORDER(b->symptom->is_ending, a->symptom->is_ending); /* a crash hides other tests */
    order = order ? order : ORDER(b->entries.count, a->entries.count);
    return order ? order : ORDER(a->entries.items[0], b->entries.items[0]);
}

static struct message_groups group_by_message(const struct view *view)
{
    struct message_groups groups = {0};
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_EACH(const struct entry *const, entry, view->unexplained) {
        const struct symptom *symptom =
            ARRAY_LAST(triage_failure(view->report.triage, (*entry)->now)->symptoms);
        const char *key = message_key(view, symptom);
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, key));
        if (number == 0) {
            (void)ARRAY_PUSH(groups, (struct message_group){.symptom = symptom});
            number = groups.count;
            g_hash_table_insert(numbers, (void *)key, GSIZE_TO_POINTER(number));
        }
        struct message_group *group = &groups.items[number - 1];
        (void)ARRAY_PUSH(group->entries, *entry);
        group->varies =
            group->varies || strcmp(group->symptom->cause->title, symptom->cause->title) != 0;
    }
    ARRAY_SORT(groups, by_tests);
    return groups;
}

struct entry_list unexplained_by_message(const struct view *view)
{
    struct entry_list entries = {0};
    struct message_groups groups = group_by_message(view);
    ARRAY_EACH(struct message_group, group, groups) {
        ARRAY_EACH(const struct entry *const, entry, group->entries) {
            (void)ARRAY_PUSH(entries, *entry);
        }
        ARRAY_RELEASE(group->entries);
    }
    ARRAY_RELEASE(groups);
    return entries;
}

static void add_message(struct item *item, const struct view *view,
                        const struct message_group *group, bool whole)
{
    g_autoptr(GString) tests = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    struct name_list names = {
        .out = tests, .total = group->entries.count, .room = whole ? SIZE_MAX : 1};
    for (size_t index = 0; index < group->entries.count && !names.ended; index++) {
        entry_append_name(string_clear(name), group->entries.items[index]);
        name_list_add(&names, name->str);
    }
    const struct mismatch *example = group->symptom->example;
    const struct test *test = group->entries.items[0]->now;
    view_append_place(string_clear(name), view, view_run(view),
                      example ? example->file : test->file, example ? example->line : test->line);
    g_autofree char *message =
        g_strconcat(group->varies ? "e.g. " : "", group->symptom->cause->title, NULL);
    item_add_detail(item, group->entries.count, message, tests->str, whole ? name->str : "");
}

struct item item_of_unexplained(const struct view *view, struct brevity brevity)
{
    struct message_groups groups = group_by_message(view);
    struct item item = item_make("", "", "", "");
    item.count = view->unexplained.count;
    size_t shown =
        groups.count - MIN(groups.count, brevity.details) <= 1 ? groups.count : brevity.details;
    size_t rest = 0;
    for (size_t index = 0; index < groups.count; index++) {
        if (index < shown) {
            add_message(&item, view, &groups.items[index], brevity.details == SIZE_MAX);
        } else {
            rest += groups.items[index].entries.count;
        }
        ARRAY_RELEASE(groups.items[index].entries);
    }
    if (rest > 0) {
        g_autofree char *others = g_strdup_printf("with %zu other messages", groups.count - shown);
        item_add_detail(&item, rest, others, "", "");
    }
    ARRAY_RELEASE(groups);
    return item;
}

char *unexplained_rerun(const struct view *view, size_t longest)
{
    const struct entry **entries = view->unexplained.items;
    struct entry_list largest = {0};
    for (size_t first = 0, end = 1; first < view->unexplained.count; first = end++) {
        while (end < view->unexplained.count && entry_same_suite(entries[first], entries[end])) {
            end++;
        }
        largest = end - first > largest.count ? (struct entry_list){entries + first, end - first, 0}
                                              : largest;
    }
    return rerun_of_entries(largest, view->unexplained.count - largest.count, longest);
}
