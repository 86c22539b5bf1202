/* A section's tests in as few items as asked for. */
#include "view/blocks.h"
#include "view/matrix.h"
#include "view/notes.h"
#include "view/records.h"
#include "view/words.h"

enum {
    FEW_CAUSES = 3,
    FEW_REASONS = 3,
    FEW_TESTS = 2,       /* are named, not counted */
    MOST_ASIDES = 5,     /* lines for a section that needs no action, where it is folded at all */
    COUNTS_ROOM = 150,   /* bytes */
    MOST_LONE_TESTS = 3, /* crashes and the like, that keep an item of their own in a fold */
};

/* Tests that follow one another in a section, and become one item. */
struct neighbour_group {
    const struct entry *const *entries;
    size_t count;
};

struct neighbour_groups {
    struct neighbour_group *items;
    size_t count;
    size_t capacity;
};

/* The tests of a section that are there for one reason, which may be empty. */
struct reason_group {
    char *reason;
    struct entry_list entries;
    struct neighbour_groups suites;
};

struct reason_groups {
    struct reason_group *items;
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

static void add_groups(struct neighbour_groups *groups, struct entry_list list,
                       bool (*together)(const struct entry *, const struct entry *))
{
    for (size_t first = 0, end = 1; first < list.count; first = end++) {
        while (end < list.count && together(list.items[first], list.items[end])) {
            end++;
        }
        (void)ARRAY_PUSH(*groups, ((struct neighbour_group){list.items + first, end - first}));
    }
}

/* Whether the test's one record is on the screen already. With few causes, all are sure to be. */
static bool repeats_its_cause(const struct view *view, const struct entry *entry)
{
    const struct shown_cause *cause = entry->cause;
    size_t count = view->causes.count;
    return cause && cause->cause->explained && cause->entries.count > 0 &&
           cause->entries.items[0] == entry && cause->cause->example_record &&
           entry_record_count(entry) == 1 &&
           (count <= FEW_CAUSES || !view->causes.items[FEW_CAUSES].cause->explained);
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

static void append_suite(GString *out, const struct entry *entry)
{
    const struct timeline *timeline = entry->timeline;
    if (timeline) { /* its name without "/test" */
        span_append(out, span_take(atom_span(timeline->name),
                                   timeline->name->length - timeline->test->length - 1));
    } else {
        execution_append_name(out, entry->test->execution);
    }
}

static struct item item_of_group(const struct outliner *outliner, struct neighbour_group group,
                                 const char *reason)
{
    if (group.count == 1) {
        return item_of_single(outliner, group.entries[0]);
    }
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(reason);
    append_suite(name, group.entries[0]);
    words_separate(note, 0, ": ");
    struct name_list names = {
        .out = note, .total = group.count, .room = outliner->options->brevity.name_room};
    for (size_t index = 0; index < group.count && !names.ended; index++) {
        const struct entry *entry = group.entries[index];
        name_list_add(&names, (entry->timeline ? entry->timeline->test : entry->test->name)->text);
    }
    g_autofree char *state = g_strdup_printf("%zu tests", group.count);
    struct item item = item_make(name->str, state, note->str, "");
    item.count = group.count;
    return item;
}

static int by_size(const void *left, const void *right)
{
    const struct neighbour_group *a = left;
    const struct neighbour_group *b = right;
    int order = ORDER(b->count, a->count);
    return order ? order : ORDER(a->entries, b->entries);
}

/* "fp64 no longer runs: bruteforce 17, half 2" */
static struct item item_of_counts(const struct outliner *outliner, struct reason_group *batch)
{
    ARRAY_SORT(batch->suites, by_size);
    g_autoptr(GString) note = g_string_new(batch->reason);
    g_autoptr(GString) name = g_string_new(NULL);
    words_separate(note, 0, ": ");
    size_t room = MIN(3 * outliner->options->brevity.name_room, COUNTS_ROOM);
    bool by_name = batch->entries.count <= FEW_TESTS;
    struct name_list names = {.out = note,
                              .total = by_name ? batch->entries.count : batch->suites.count,
                              .room = room - MIN(room, note->len)};
    for (size_t index = 0; index < names.total; index++) {
        if (by_name) {
            entry_append_name(string_clear(name), batch->entries.items[index]);
        } else {
            append_suite(string_clear(name), batch->suites.items[index].entries[0]);
            g_string_append_printf(name, " %zu", batch->suites.items[index].count);
        }
        name_list_add(&names, name->str);
    }
    struct item item = item_make("", "", note->str, "");
    item.count = batch->entries.count;
    return item;
}

static int by_tests(const void *left, const void *right)
{
    const struct reason_group *a = left;
    const struct reason_group *b = right;
    int order = ORDER(b->entries.count, a->entries.count);
    return order ? order : strcmp(a->reason, b->reason);
}

static int by_position(const void *left, const void *right)
{
    return ORDER(*(const struct entry *const *)left, *(const struct entry *const *)right);
}

static void batch_release(struct reason_group *batch)
{
    g_free(batch->reason);
    ARRAY_RELEASE(batch->entries);
    ARRAY_RELEASE(batch->suites);
}

static void join_past(struct reason_groups *batches, size_t most)
{
    struct reason_group *last = &batches->items[most - 1];
    for (; batches->count > most; batch_release(&batches->items[--batches->count])) {
        ARRAY_EACH(const struct entry *const, entry, ARRAY_LAST(*batches)->entries) {
            (void)ARRAY_PUSH(last->entries, *entry);
        }
    }
    ARRAY_SORT(last->entries, by_position);
    g_free(last->reason);
    last->reason = g_strdup("others");
}

/* The commonest reason comes first; in a history, the latest. */
static struct reason_groups batches_of(const struct view *view, struct entry_list entries,
                                       size_t most)
{
    struct reason_groups batches = {0};
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) reason = g_string_new(NULL);
    ARRAY_EACH(const struct entry *const, entry, entries) {
        entry_append_reason(string_clear(reason), view, *entry);
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, reason->str));
        if (number == 0) {
            char *key =
                ARRAY_PUSH(batches, (struct reason_group){.reason = g_strdup(reason->str)})->reason;
            number = batches.count;
            g_hash_table_insert(numbers, key, GSIZE_TO_POINTER(number));
        }
        (void)ARRAY_PUSH(batches.items[number - 1].entries, *entry);
    }
    if (!view->report.history) {
        ARRAY_SORT(batches, by_tests);
    }
    if (batches.count > most) {
        join_past(&batches, most);
    }
    ARRAY_EACH(struct reason_group, batch, batches) {
        add_groups(&batch->suites, batch->entries, entry_same_suite);
    }
    return batches;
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
            (void)ARRAY_PUSH(block->items, item_of_single(outliner, *entry));
        } else {
            (void)ARRAY_PUSH(rest, *entry);
        }
    }
    struct reason_groups batches = batches_of(outliner->view, rest, MAX(most_lines, FEW_REASONS));
    size_t lines = block->items.count;
    ARRAY_EACH(const struct reason_group, batch, batches) {
        lines += batch->suites.count;
    }
    ARRAY_EACH(struct reason_group, batch, batches) {
        if (lines > most_lines && (batch->suites.count > 1 || batches.count > 1)) {
            (void)ARRAY_PUSH(block->items, item_of_counts(outliner, batch));
        } else {
            ARRAY_EACH(const struct neighbour_group, group, batch->suites) {
                (void)ARRAY_PUSH(block->items, item_of_group(outliner, *group, batch->reason));
            }
        }
        batch_release(batch);
    }
    outliner->outline.shortened = true;
    ARRAY_RELEASE(batches);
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
    struct neighbour_groups groups = {0};
    add_groups(&groups, section->entries, same_blocker);
    /* Drift is in order of urgency, and a known issue must keep its reason. */
    const struct entry *first = section->entries.items[0];
    bool can_fold = !first->row && !first->issue && strcmp(section->key, "drift") != 0;
    size_t most_lines = outliner->options->most_lines;
    if (most_lines != SIZE_MAX && section->weight == WEIGHT_ASIDE && !first->timeline) {
        most_lines = MIN(most_lines, MOST_ASIDES);
    }
    if (can_fold && groups.count > most_lines) {
        add_folded(outliner, block, section->entries, most_lines);
    } else {
        g_autoptr(GString) reason = g_string_new(NULL);
        for (size_t index = 0; index < groups.count && outliner_has_room(outliner, block);
             index++) {
            struct neighbour_group group = groups.items[index];
            if (group.count > 1) {
                entry_append_reason(string_clear(reason), outliner->view, group.entries[0]);
            }
            (void)ARRAY_PUSH(block->items, item_of_group(outliner, group, reason->str));
        }
    }
    ARRAY_RELEASE(groups);
}
