/* Joins the triage to the entries. */
#include "view/build.h"
#include "view/gate.h"

#define BREACHES_OF_A_RULE (BREACHES_OF_RULE_1 | BREACHES_OF_RULE_2)

static void list_entry(struct shown_cause *cause, const struct entry *entry, bool first)
{
    const struct entry **place = ARRAY_PUSH(cause->entries, entry);
    for (; first && place > cause->entries.items; place--) {
        place[0] = place[-1];
    }
    *place = entry;
}

/* The tests that the headline counts, each once. */
struct headline_counts {
    size_t all;
    size_t explained;
    size_t known;
    size_t lost;
    GHashTable *causes; /* those that explain any of them */
};

static void count_failure(struct view *view, struct headline_counts *counts,
                          const struct entry *entry)
{
    const struct failure *failure = entry->failure;
    /* A known failure can still fail the gate, by something that its row does not name. */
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

/* What follows the number of tests: ", 2 causes", or ": 3 causes explain 44, 65 are known". */
static const char *shares_text(const struct view *view, const struct headline_counts *counts)
{
    size_t causes = g_hash_table_size(counts->causes);
    size_t unexplained = view->unexplained.count;
    if (counts->explained == counts->all) {
        return view_format(view, ", %s", view_count(view, causes, "cause", "causes"));
    }
    if (unexplained == counts->all) {
        return " without evidence of a cause";
    }
    if (counts->known == counts->all) {
        return counts->all > 1 ? ", all known" : ", known";
    }
    size_t others = counts->all - counts->explained - unexplained - counts->known - counts->lost;
    const char *text = view_add_count(view, "", causes, "cause explains", "causes explain");
    if (causes > 0) {
        text = view_format(view, "%s %zu", text, counts->explained);
    }
    text = view_add_count(view, text, unexplained, "shows no evidence", "show no evidence");
    text = view_add_count(view, text, counts->known, "is known", "are known");
    text = view_add_count(view, text, counts->lost, "is lost", "are lost");
    text = view_add_count(view, text, others, "other change", "other changes");
    return view_format(view, ": %s", text);
}

/* A diff with regressions counts those, as its verdict does. */
static void add_title(struct view *view)
{
    const struct diff *diff = view->report.diff;
    bool is_red = diff && gate_count_breaking(diff, BREACHES_OF_A_RULE) > 0;
    struct headline_counts counts = {.causes = g_hash_table_new(NULL, NULL)};
    ARRAY_EACH(const struct entry, entry, view->entries) {
        bool is_listed = entry->failure && entry->failure->listed;
        if (is_red ? !(entry->comparison->breaches & BREACHES_OF_A_RULE) : !is_listed) {
            continue;
        }
        counts.all++;
        if (is_listed) {
            count_failure(view, &counts, entry);
        } else {
            counts.lost += entry->comparison->change == CHANGE_LOST;
        }
    }
    const char *tests = view_count(view, counts.all, "failing test", "failing tests");
    if (is_red) {
        tests = view_count(view, counts.all, "regression", "regressions");
    } else if (diff) {
        tests = view_count(view, counts.all, "test got worse", "tests got worse");
    }
    view->causes_title = is_red && counts.explained + view->unexplained.count == 0
                             ? "Causes that do not fail the gate"
                             : view_format(view, "%s%s", tests, shares_text(view, &counts));
    g_hash_table_unref(counts.causes);
}

void view_add_causes(struct view *view)
{
    const struct triage *triage = view->report.triage;
    ARRAY_EACH(struct cause *const, cause, triage->causes->listed) {
        (void)ARRAY_PUSH(view->causes, (struct shown_cause){.cause = *cause});
    }
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(struct shown_cause, cause, view->causes) {
        g_hash_table_insert(shown, (gpointer)cause->cause, cause);
    }
    ARRAY_EACH(struct entry, entry, view->entries) {
        const struct failure *failure = entry->failure = triage_failure(triage, entry->now);
        if (!failure) {
            continue;
        }
        entry->issue = entry->issue ? entry->issue : failure->known;
        for (size_t index = 0; failure->listed && index < failure->symptoms.count; index++) {
            const struct cause *cause = failure->symptoms.items[index].cause;
            list_entry(g_hash_table_lookup(shown, cause), entry, failure == cause->example);
        }
    }
    view->scope = triage->filter ? triage->filter : "";
    add_title(view);
}

const char *view_expectations_file(const struct view *view)
{
    const struct expectations *known = view->report.triage->expectations;
    return known && known->file ? known->file : "expectations.csv";
}

const char *view_expectations_header(const struct view *view)
{
    g_autoptr(GString) header = g_string_new(NULL);
    (void)triage_append_header(header, view->report.triage);
    return pool_intern_text(view->pool, g_strchomp(header->str))->text;
}
