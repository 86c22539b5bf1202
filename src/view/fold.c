/* A section's tests in as few items as asked for. */
#include "view/blocks.h"
#include "view/matrix.h"
#include "view/notes.h"
#include "view/records.h"
#include "view/words.h"

enum {
    FEW_CAUSES = 3,
    MOST_ASIDES = 5,     /* lines for a section that needs no action, where it is folded at all */
    COUNTS_ROOM = 150,   /* bytes */
    MOST_LONE_TESTS = 3, /* crashes and the like, that keep an item of their own in a fold */
};

/* Tests that follow one another in a section, and become one item. */
struct group {
    const struct entry *const *entries;
    size_t count;
};

struct groups {
    struct group *items;
    size_t count;
    size_t capacity;
};

static const struct test *blocker_of(const struct entry *entry)
{
    return entry->comparison ? entry->comparison->blocker : NULL;
}

static bool same_blocker(const struct entry *a, const struct entry *b)
{
    return blocker_of(a) && blocker_of(a) == blocker_of(b);
}

static bool same_suite_and_blocker(const struct entry *a, const struct entry *b)
{
    return entry_same_suite(a, b) && blocker_of(a) == blocker_of(b);
}

static void add_groups(struct groups *groups, struct entry_list list,
                       bool (*together)(const struct entry *, const struct entry *))
{
    for (size_t first = 0, end = 1; first < list.count; first = end++) {
        while (end < list.count && together(list.items[first], list.items[end])) {
            end++;
        }
        (void)ARRAY_PUSH(*groups, ((struct group){list.items + first, end - first}));
    }
}

/* With few causes, all are sure to be on the screen. */
static bool repeats_its_cause(const struct view *view, const struct entry *entry)
{
    return view->causes.count <= FEW_CAUSES && entry->cause && entry->cause->entries.count > 0 &&
           entry->cause->entries.items[0] == entry && entry->cause->cause->example->example &&
           entry_record_count(entry) == 1;
}

static struct item item_of_single(const struct outliner *outliner, const struct entry *entry)
{
    struct brevity brevity = outliner->options->brevity;
    bool for_screen = outliner->options->for_screen;
    if (for_screen && brevity.details != SIZE_MAX && repeats_its_cause(outliner->view, entry)) {
        brevity.details = 0;
    }
    struct item item = item_of_entry(outliner->view, entry, brevity);
    if (for_screen && entry->row) {
        GString *marks = g_string_new(NULL);
        matrix_append_marks(marks, outliner->view->report.matrix, entry->row);
        g_free(item.state);
        item.state = g_string_free(marks, FALSE);
    }
    return item;
}

static struct item item_of_group(const struct outliner *outliner, struct group group)
{
    const struct entry *first = group.entries[0];
    if (group.count == 1) {
        return item_of_single(outliner, first);
    }
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);
    execution_append_name(name, first->test->execution);
    if (blocker_of(first)) {
        entry_append_note(note, outliner->view, first);
        g_string_append(note, ": ");
    }
    struct name_list names = {
        .out = note, .total = group.count, .room = outliner->options->brevity.name_room};
    for (size_t index = 0; index < group.count && !names.ended; index++) {
        name_list_add(&names, group.entries[index]->test->name->text);
    }
    g_autofree char *state = g_strdup_printf("%zu tests", group.count);
    struct item item = item_make(name->str, state, note->str, "");
    item.count = group.count;
    return item;
}

static int by_size(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;
    int order = ORDER(b->count, a->count);
    return order ? order : ORDER(a->entries, b->entries);
}

/* "basic 23, api 18, bruteforce 17" */
static struct item item_of_counts(const struct outliner *outliner, struct group *groups,
                                  size_t count)
{
    qsort(groups, count, sizeof *groups, by_size);
    g_autoptr(GString) note = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    struct name_list names = {.out = note,
                              .total = count,
                              .room = MIN(3 * outliner->options->brevity.name_room, COUNTS_ROOM)};
    size_t tests = 0;
    for (const struct group *group = groups; group < groups + count; group++) {
        execution_append_name(string_clear(name), group->entries[0]->test->execution);
        g_string_append_printf(name, " %zu", group->count);
        name_list_add(&names, name->str);
        tests += group->count;
    }
    struct item item = item_make("", "", note->str, "");
    item.count = tests;
    return item;
}

static bool stands_alone(const struct entry *entry)
{
    return entry_fails(entry) && (entry->now->status == STATUS_CRASH || test_is_suite(entry->now));
}

static void add_folded(struct outliner *outliner, struct block *block, struct entry_list entries,
                       size_t most_lines)
{
    struct entry_list rest = {0};
    ARRAY_EACH(const struct entry *const, entry, entries) {
        if (stands_alone(*entry) && block->items.count < MIN(MOST_LONE_TESTS, most_lines - 1)) {
            (void)ARRAY_PUSH(block->items, item_of_group(outliner, (struct group){entry, 1}));
        } else {
            (void)ARRAY_PUSH(rest, *entry);
        }
    }
    struct groups groups = {0};
    add_groups(&groups, rest, same_suite_and_blocker);
    if (groups.count > 1 && block->items.count + groups.count > most_lines) {
        (void)ARRAY_PUSH(block->items, item_of_counts(outliner, groups.items, groups.count));
    } else {
        ARRAY_EACH(const struct group, group, groups) {
            (void)ARRAY_PUSH(block->items, item_of_group(outliner, *group));
        }
    }
    outliner->outline.shortened = true;
    ARRAY_RELEASE(groups);
    ARRAY_RELEASE(rest);
}

void outliner_add_section(struct outliner *outliner, const struct section *section)
{
    g_autofree char *title = g_strdup_printf("%s (%zu)", section->title, section->entries.count);
    struct block *block =
        outliner_add_block(outliner, BLOCK_ITEMS, title, section->weight, section->entries.count);
    block->tone = section->tone;
    if (outliner->view->report.matrix && outliner->options->for_screen) {
        GString *ruler = g_string_new(NULL);
        matrix_append_ruler(ruler, outliner->view->report.matrix);
        block->ruler = g_string_free(ruler, FALSE);
    }
    struct groups groups = {0};
    add_groups(&groups, section->entries, same_blocker);
    /* Drift is in order of urgency, and a known issue must keep its reason. */
    const struct entry *first = section->entries.items[0];
    bool can_fold = view_run(outliner->view) && !first->issue && strcmp(section->key, "drift") != 0;
    size_t most_lines = outliner->options->most_lines;
    if (most_lines != SIZE_MAX && section->weight == WEIGHT_ASIDE) {
        most_lines = MIN(most_lines, MOST_ASIDES);
    }
    if (can_fold && groups.count > most_lines) {
        add_folded(outliner, block, section->entries, most_lines);
    } else {
        for (size_t index = 0; index < groups.count && outliner_has_room(outliner, block);
             index++) {
            (void)ARRAY_PUSH(block->items, item_of_group(outliner, groups.items[index]));
        }
    }
    ARRAY_RELEASE(groups);
}
