/* Joins the triage to the entries. */
#include "view/build.h"
#include "view/words.h"

static struct shown_cause shown_cause_make(struct view *view, const struct cause *cause)
{
    return (struct shown_cause){.cause = cause,
                                .id = pool_intern_text(view->pool, cause->id),
                                .title = pool_intern_text(view->pool, cause->title)};
}

/* Returns a table from each cause of the triage to the view's. */
static GHashTable *add_shown_causes(struct view *view, const struct causes *causes)
{
    GHashTable *shown = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(struct cause *const, cause, causes->listed) {
        (void)ARRAY_PUSH(view->causes, shown_cause_make(view, *cause));
        g_hash_table_add(shown, *cause);
    }
    ARRAY_EACH(const struct failure, failure, causes->failures) {
        ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
            if (g_hash_table_add(shown, symptom->cause)) {
                (void)ARRAY_PUSH(view->standing_causes, shown_cause_make(view, symptom->cause));
            }
        }
    }
    ARRAY_EACH(struct shown_cause, cause, view->causes) {
        g_hash_table_insert(shown, (gpointer)cause->cause, cause);
    }
    ARRAY_EACH(struct shown_cause, cause, view->standing_causes) {
        g_hash_table_insert(shown, (gpointer)cause->cause, cause);
    }
    return shown;
}

static void list_entry(struct shown_cause *cause, const struct entry *entry, bool first)
{
    const struct entry **place = ARRAY_PUSH(cause->entries, entry);
    for (; first && place > cause->entries.items; place--) {
        place[0] = place[-1];
    }
    *place = entry;
}

static size_t count_lost(const struct view *view)
{
    size_t lost = 0;
    ARRAY_EACH(const struct entry, entry, view->entries) {
        lost += entry->comparison->gates && entry->comparison->change == CHANGE_LOST;
    }
    return lost;
}

static void add_title(struct view *view)
{
    size_t tests = 0;
    size_t gating = 0;
    size_t known = 0;
    size_t shared_causes = 0;
    size_t explained = 0;
    ARRAY_EACH(const struct shown_cause, cause, view->causes) {
        ARRAY_EACH(const struct entry *const, entry, cause->entries) {
            gating += (*entry)->comparison && (*entry)->comparison->gates;
            known += !(*entry)->untriaged;
        }
        tests += cause->entries.count;
        shared_causes += cause->entries.count > 1;
        explained += cause->entries.count > 1 ? cause->entries.count : 0;
    }
    g_autoptr(GString) title = g_string_new(NULL);
    if (!view->report.diff) {
        words_count(title, tests, "failing test", "failing tests");
    } else if (gating == tests && gating == view->report.diff->gating) {
        words_count(title, tests, "regression", "regressions");
    } else {
        words_count(title, tests, "test got worse", "tests got worse");
    }
    if (known > 0) {
        g_string_append_printf(title, ", %zu known", known);
    }
    if (gating > 0 && count_lost(view) > 0) {
        g_string_append_printf(title, ", %zu lost", count_lost(view));
    }
    g_string_append(title, "; ");
    if (shared_causes > 0) {
        words_count(title, shared_causes, "cause explains", "causes explain");
        g_string_append_printf(title, " %zu, going by shared evidence", explained);
    } else {
        words_count(title, tests, "cause", "causes, with no shared evidence");
    }
    view->causes_title = view_format(view, "%s", title->str);
}

void view_add_causes(struct view *view)
{
    const struct triage *triage = view->report.triage;
    g_autoptr(GHashTable) shown = add_shown_causes(view, triage->causes);
    ARRAY_EACH(struct entry, entry, view->entries) {
        const struct failure *failure =
            entry_fails(entry) ? triage_failure(triage, entry->now) : NULL;
        if (!failure) {
            continue;
        }
        entry->cause = g_hash_table_lookup(shown, failure->cause);
        entry->issue = entry->issue ? entry->issue : failure->known;
        entry->untriaged = !failure->known;
        for (size_t index = 0; failure->listed && index < failure->symptoms.count; index++) {
            const struct cause *cause = failure->symptoms.items[index].cause;
            list_entry(g_hash_table_lookup(shown, cause), entry, failure == cause->example);
        }
    }
    view->scope = triage->filter ? triage->filter : "";
    add_title(view);
}
