/* A section's tests in as few items as asked for. */
#include "view/blocks.h"
#include "view/groups.h"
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

/* Each list borrows tests that follow one another in a section, and becomes one item. */
struct entry_lists {
    struct entry_list *items;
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

static struct entry_lists split(struct entry_list rest, entries_together *together)
{
    struct entry_lists lists = {0};
    while (rest.count > 0) {
        (void)ARRAY_PUSH(lists, entries_take_neighbours(&rest, together));
    }
    return lists;
}

/* The part of the note that many tests may share: why it is lost, or when it broke. */
static const char *reason_of(const struct view *view, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    bool is_lost = comparison && (comparison->change == CHANGE_LOST || !entry->now);
    return entry->timeline || is_lost ? entry_note(view, entry) : "";
}

/* Whether the test's one record is on the screen already, as the example of its cause. That is
 * certain only where there are so few causes that all of them fit. */
static bool repeats_its_cause(const struct view *view, const struct entry *entry)
{
    const struct cause *cause = entry->failure ? entry->failure->cause : NULL;
    return cause && cause->explained && cause->example == entry->failure && cause->example_record &&
           entry_record_count(entry) == 1 &&
           (view->causes.count <= FEW_CAUSES || !view->causes.items[FEW_CAUSES].cause->explained);
}

static struct item item_of_single(const struct outliner *outliner, const struct entry *entry)
{
    struct brevity brevity = outliner->options->brevity;
    bool for_screen = outliner->options->for_screen;
    if (for_screen && !outliner->options->whole && repeats_its_cause(outliner->view, entry)) {
        brevity.details = 0;
    }
    struct item item = item_of_entry(outliner->view, entry, brevity);
    if (for_screen && entry->row) {
        item.state = matrix_marks(outliner->view, entry->row);
    }
    return item;
}

/* "api  3 tests  not run after loop crashed: a, b, c" */
static struct item item_of_suite(const struct outliner *outliner, struct entry_list entries,
                                 const char *reason)
{
    const struct view *view = outliner->view;
    if (entries.count == 1) {
        return item_of_single(outliner, entries.items[0]);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    struct short_list names = {
        .out = text, .total = entries.count, .room = outliner->options->brevity.name_room};
    ARRAY_EACH(const struct entry *const, entry, entries) {
        short_list_add(&names, entry_test_name(*entry));
    }
    struct item item = item_make(entry_suite_name(view, entries.items[0]),
                                 view_format(view, "%zu tests", entries.count),
                                 view_join(view, reason, ": ", text->str));
    item.count = entries.count;
    return item;
}

static int by_size(const void *left, const void *right)
{
    const struct entry_list *a = left;
    const struct entry_list *b = right;
    int order = ORDER(b->count, a->count);
    return order ? order : ORDER(a->items, b->items);
}

/* "fp64 no longer runs: bruteforce 17, half 2". It sorts the group's `suites`. */
static struct item item_of_counts(const struct outliner *outliner, const struct entry_group *group,
                                  struct entry_lists suites)
{
    const struct view *view = outliner->view;
    const char *reason = group->key;
    size_t room = MIN(3 * outliner->options->brevity.name_room, COUNTS_ROOM);
    room -= MIN(room, *reason ? strlen(reason) + strlen(": ") : 0);
    g_autoptr(GString) text = g_string_new(NULL);
    struct short_list counts = {.out = text, .total = suites.count, .room = room};
    ARRAY_SORT(suites, by_size);
    ARRAY_EACH(const struct entry_list, suite, suites) {
        const char *name = entry_suite_name(view, suite->items[0]);
        short_list_add(&counts, view_format(view, "%s %zu", name, suite->count));
    }
    const char *tests =
        group->entries.count <= FEW_TESTS ? entry_names(view, group->entries, room) : text->str;
    struct item item = item_make("", "", view_join(view, reason, ": ", tests));
    item.count = group->entries.count;
    return item;
}

static int by_tests(const void *left, const void *right)
{
    const struct entry_group *a = left;
    const struct entry_group *b = right;
    int order = ORDER(b->entries.count, a->entries.count);
    return order ? order : strcmp(a->key, b->key);
}

static int by_position(const void *left, const void *right)
{
    return ORDER(*(const struct entry *const *)left, *(const struct entry *const *)right);
}

/* The commonest reason comes first; in a history, the latest. Past `most`, they share a group. */
static struct entry_groups group_by_reason(const struct view *view, struct entry_list entries,
                                           size_t most)
{
    struct entry_groups groups = {0};
    ARRAY_EACH(const struct entry *const, entry, entries) {
        entry_groups_add(&groups, reason_of(view, *entry), *entry);
    }
    if (!view->report.history) {
        ARRAY_SORT(groups, by_tests);
    }
    if (groups.count > most) {
        struct entry_group *others = &groups.items[most - 1];
        others->key = "others";
        for (; groups.count > most; groups.count--) {
            ARRAY_EACH(const struct entry *const, entry, ARRAY_LAST(groups)->entries) {
                (void)ARRAY_PUSH(others->entries, *entry);
            }
            ARRAY_RELEASE(ARRAY_LAST(groups)->entries);
        }
        ARRAY_SORT(others->entries, by_position);
    }
    return groups;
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
    struct entry_groups groups =
        group_by_reason(outliner->view, rest, MAX(most_lines, FEW_REASONS));
    size_t lines = block->items.count;
    ARRAY_EACH(const struct entry_group, group, groups) {
        for (struct entry_list left = group->entries; left.count > 0; lines++) {
            (void)entries_take_neighbours(&left, entry_same_suite);
        }
    }
    ARRAY_EACH(const struct entry_group, group, groups) {
        struct entry_lists suites = split(group->entries, entry_same_suite);
        if (lines > most_lines && (suites.count > 1 || groups.count > 1)) {
            (void)ARRAY_PUSH(block->items, item_of_counts(outliner, group, suites));
        } else {
            ARRAY_EACH(const struct entry_list, suite, suites) {
                (void)ARRAY_PUSH(block->items, item_of_suite(outliner, *suite, group->key));
            }
        }
        ARRAY_RELEASE(suites);
    }
    outliner->outline.shortened = true;
    entry_groups_release(&groups);
    ARRAY_RELEASE(rest);
}

void outliner_add_section(struct outliner *outliner, const struct section *section)
{
    const struct view *view = outliner->view;
    const char *title = view_format(view, "%s (%zu)", section->title, section->entries.count);
    struct block *block = outliner_add_block(outliner, BLOCK_ITEMS, title, section->weight);
    block->count = section->entries.count;
    block->tone = section->tone;
    if (view->report.matrix && outliner->options->for_screen) {
        block->ruler = matrix_ruler(view);
    }
    struct entry_lists lines = split(section->entries, same_blocker);
    /* Drift is in order of urgency, and a known issue must keep its reason. */
    const struct entry *first = section->entries.items[0];
    bool can_fold = !first->row && !first->issue && strcmp(section->key, "drift") != 0;
    size_t most_lines = outliner->options->most_lines;
    if (most_lines != SIZE_MAX && section->weight == WEIGHT_ASIDE && !first->timeline) {
        most_lines = MIN(most_lines, MOST_ASIDES);
    }
    if (can_fold && lines.count > most_lines) {
        add_folded(outliner, block, section->entries, most_lines);
    } else {
        for (size_t index = 0; index < lines.count && outliner_has_room(outliner, block); index++) {
            struct entry_list line = lines.items[index];
            (void)ARRAY_PUSH(block->items,
                             item_of_suite(outliner, line, reason_of(view, line.items[0])));
        }
    }
    ARRAY_RELEASE(lines);
}
