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

/* The tests that the headline counts, each once. */
struct counts {
    size_t all;
    size_t explained;
    size_t known;
    size_t lost;
    GHashTable *causes; /* those that explain any of them */
};

static void count_failure(struct view *view, struct counts *counts, const struct entry *entry,
                          const struct failure *failure)
{
    /* A known failure that fails the gate does so by what its row does not name. */
    bool is_known = failure->known && !(entry->comparison && entry->comparison->gates);
    bool is_explained = false;
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (!is_known && symptom->cause->explained && (!symptom->known || failure->known)) {
            is_explained = true;
            g_hash_table_add(counts->causes, symptom->cause);
        }
    }
    counts->known += is_known;
    counts->explained += is_explained;
    if (!is_known && !is_explained) {
        (void)ARRAY_PUSH(view->unexplained, entry);
    }
}

static void append_share(GString *out, size_t start, size_t count, const char *one,
                         const char *many)
{
    if (count > 0) {
        g_string_append(out, out->len > start ? ", " : ": ");
        words_count(out, count, one, many);
    }
}

static void append_shares(GString *title, const struct view *view, const struct counts *counts)
{
    size_t start = title->len;
    size_t causes = g_hash_table_size(counts->causes);
    if (counts->explained == counts->all) {
        words_count(g_string_append(title, ", "), causes, "cause", "causes");
        return;
    }
    if (view->unexplained.count == counts->all || counts->known == counts->all) {
        g_string_append(title, counts->known == 0 ? " without evidence of a cause"
                               : counts->all > 1  ? ", all known"
                                                  : ", known");
        return;
    }
    append_share(title, start, causes, "cause explains", "causes explain");
    if (causes > 0) {
        g_string_append_printf(title, " %zu", counts->explained);
    }
    append_share(title, start, view->unexplained.count, "shows no evidence", "show no evidence");
    append_share(title, start, counts->known, "is known", "are known");
    append_share(title, start, counts->lost, "is lost", "are lost");
    size_t others =
        counts->all - counts->explained - view->unexplained.count - counts->known - counts->lost;
    append_share(title, start, others, "other change", "other changes");
}

static bool is_regression(const struct comparison *comparison)
{
    return (comparison->breaches & (BREACHES_OF_RULE_1 | BREACHES_OF_RULE_2)) != 0;
}

static bool has_regressions(const struct diff *diff)
{
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (is_regression(comparison)) {
            return true;
        }
    }
    return false;
}

/* A diff with regressions counts those, as its verdict does. */
static void add_title(struct view *view)
{
    const struct diff *diff = view->report.diff;
    bool is_red = diff && has_regressions(diff);
    struct counts counts = {.causes = g_hash_table_new(NULL, NULL)};
    ARRAY_EACH(const struct entry, entry, view->entries) {
        const struct failure *failure =
            entry->cause ? triage_failure(view->report.triage, entry->now) : NULL;
        bool is_listed = failure && failure->listed;
        if (is_red ? !is_regression(entry->comparison) : !is_listed) {
            continue;
        }
        counts.all++;
        if (is_listed) {
            count_failure(view, &counts, entry, failure);
        } else {
            counts.lost += entry->comparison->change == CHANGE_LOST;
        }
    }
    g_autoptr(GString) title = g_string_new(NULL);
    if (is_red) {
        words_count(title, counts.all, "regression", "regressions");
    } else if (diff) {
        words_count(title, counts.all, "test got worse", "tests got worse");
    } else {
        words_count(title, counts.all, "failing test", "failing tests");
    }
    append_shares(title, view, &counts);
    if (is_red && counts.explained + view->unexplained.count == 0) {
        g_string_assign(title, "Causes that do not fail the gate");
    }
    view->causes_title = view_format(view, "%s", title->str);
    g_hash_table_unref(counts.causes);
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
