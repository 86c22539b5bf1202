/* The revisions of a history, and a test's way through them. */
#include "view/history.h"

#include "view/page/page.h"

size_t page_stretch_count(const struct entry *entry)
{
    return entry->timeline->stretches.count;
}

struct page_stretch page_stretch_at(const struct entry *entry, size_t index)
{
    const struct stretch *stretch = &entry->timeline->stretches.items[index];
    return (struct page_stretch){stretch->first, stretch_status(stretch), stretch->mismatches};
}

static struct entry_list entries_of(const struct view *view, const struct flip_list *flips)
{
    struct entry_list entries = {0};
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        (void)ARRAY_PUSH(entries, entry_of_timeline(view, (*flip)->timeline));
    }
    return entries;
}

size_t page_revision_count(const struct view *view)
{
    return view->report.history->revisions.count;
}

struct page_revision page_revision_make(const struct view *view, size_t index)
{
    const struct revision *revision = &view->report.history->revisions.items[index];
    const size_t *by_status = revision->totals.by_status;
    return (struct page_revision){
        .name = revision->name->text,
        .date = revision->date->text,
        .tests = revision->totals.tests,
        .failing = by_status[STATUS_FAIL] + by_status[STATUS_CRASH],
        .crashing = by_status[STATUS_CRASH],
        .mismatches = revision->totals.mismatches,
        .broke = entries_of(view, &revision->broke),
        .fixed = entries_of(view, &revision->fixed),
    };
}

void page_revision_release(struct page_revision *revision)
{
    ARRAY_RELEASE(revision->broke);
    ARRAY_RELEASE(revision->fixed);
}
