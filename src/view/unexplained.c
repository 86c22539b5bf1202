#include "view/unexplained.h"

#include "view/groups.h"
#include "view/notes.h"
#include "view/rerun.h"

static const struct symptom *symptom_of(const struct entry *entry)
{
    return ARRAY_LAST(entry->failure->symptoms);
}

/* The test's message, without its numbers and types. */
static const char *message_key(const struct entry *entry)
{
    const struct symptom *symptom = symptom_of(entry);
    const struct mismatch *example = symptom->example;
    if (!example || example->anonymous || symptom->is_ending) {
        return symptom->cause->title;
    }
    return (example->kind == MISMATCH_VALUE ? example->field
                                            : run_pattern(entry->run, example)->title)
        ->text;
}

/* Crashes come first, since a crash hides other tests. */
static int by_tests(const void *left, const void *right)
{
    const struct entry_list *a = &((const struct entry_group *)left)->entries;
    const struct entry_list *b = &((const struct entry_group *)right)->entries;
    int order = ORDER(symptom_of(b->items[0])->is_ending, symptom_of(a->items[0])->is_ending);
    order = order ? order : ORDER(b->count, a->count);
    return order ? order : ORDER(a->items[0], b->items[0]);
}

static struct entry_groups group_by_message(const struct view *view)
{
    struct entry_groups groups = {0};
    ARRAY_EACH(const struct entry *const, entry, view->unexplained) {
        entry_groups_add(&groups, message_key(*entry), *entry);
    }
    ARRAY_SORT(groups, by_tests);
    return groups;
}

struct entry_list unexplained_by_message(const struct view *view)
{
    struct entry_list entries = {0};
    struct entry_groups groups = group_by_message(view);
    ARRAY_EACH(const struct entry_group, group, groups) {
        ARRAY_EACH(const struct entry *const, entry, group->entries) {
            (void)ARRAY_PUSH(entries, *entry);
        }
    }
    entry_groups_release(&groups);
    return entries;
}

static void add_message(struct item *item, const struct view *view, struct entry_list entries,
                        bool whole)
{
    const struct entry *first = entries.items[0];
    const char *message = symptom_of(first)->cause->title;
    bool varies = false;
    ARRAY_EACH(const struct entry *const, entry, entries) {
        varies = varies || strcmp(symptom_of(*entry)->cause->title, message) != 0;
    }
    const char *place =
        view_place_in_test(view, first->run, first->now, symptom_of(first)->example);
    item_add_detail(item, entries.count, varies ? view_format(view, "e.g. %s", message) : message,
                    entry_names(view, entries, whole ? SIZE_MAX : 1), whole ? place : "");
}

struct item item_of_unexplained(const struct view *view, struct brevity brevity)
{
    struct entry_groups groups = group_by_message(view);
    struct item item = item_make("", "", "");
    item.count = view->unexplained.count;
    size_t shown = brevity_shown(brevity, groups.count);
    size_t rest = item.count;
    for (size_t index = 0; index < shown; index++) {
        add_message(&item, view, groups.items[index].entries, brevity.details == SIZE_MAX);
        rest -= groups.items[index].entries.count;
    }
    if (rest > 0) {
        item_add_detail(&item, rest,
                        view_format(view, "with %zu other messages", groups.count - shown), "", "");
    }
    entry_groups_release(&groups);
    return item;
}

const char *unexplained_rerun(const struct view *view, size_t longest)
{
    struct entry_list largest = {0};
    for (struct entry_list rest = view->unexplained; rest.count > 0;) {
        struct entry_list suite = entries_take_neighbours(&rest, entry_same_suite);
        largest = suite.count > largest.count ? suite : largest;
    }
    return rerun_of_entries(view, largest, view->unexplained.count - largest.count, longest);
}
