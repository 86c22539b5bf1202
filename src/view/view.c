#include "view/build.h"

enum report_subject report_subject(const struct report *report)
{
    if (report->run) {
        return SUBJECT_RUN;
    }
    if (report->diff) {
        return SUBJECT_DIFF;
    }
    if (report->matrix) {
        return SUBJECT_MATRIX;
    }
    if (report->writeup) {
        return SUBJECT_WRITEUP;
    }
    return report->history ? SUBJECT_HISTORY : SUBJECT_LISTING;
}

const char *view_format(const struct view *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_intern_text(view->pool, text)->text;
}

const char *view_take_text(const struct view *view, GString *text)
{
    const char *kept = pool_intern(view->pool, span_of_string(text))->text;
    string_clear(text);
    return kept;
}

const char *view_count(const struct view *view, size_t count, const char *one, const char *many)
{
    return view_format(view, "%zu %s", count, count == 1 ? one : many);
}

const char *view_add_count(const struct view *view, const char *list, size_t count, const char *one,
                           const char *many)
{
    return count > 0 ? view_join(view, list, ", ", view_count(view, count, one, many)) : list;
}

const char *view_join(const struct view *view, const char *first, const char *separator,
                      const char *second)
{
    return view_format(view, "%s%s%s", first, *first && *second ? separator : "", second);
}

void view_add_sections(struct view *view, const struct section *sections, size_t count,
                       size_t (*choose)(const struct entry *entry))
{
    for (size_t index = 0; index < count; index++) {
        (void)ARRAY_PUSH(view->sections, sections[index]);
    }
    ARRAY_EACH(const struct entry, entry, view->entries) {
        struct section *section = &view->sections.items[choose(entry)];
        (void)ARRAY_PUSH(section->entries, entry);
    }
    size_t kept = 0;
    ARRAY_EACH(const struct section, section, view->sections) {
        if (section->entries.count > 0) {
            view->sections.items[kept++] = *section;
        }
    }
    view->sections.count = kept;
}

void view_add_warnings(struct view *view, const GPtrArray *warnings)
{
    for (guint index = 0; warnings && index < warnings->len; index++) {
        (void)ARRAY_PUSH(view->warnings, warnings->pdata[index]);
    }
}

static void build_listing(struct view *view)
{
    const struct listing *listing = view->report.listing;
    view->title = listing->title;
    view->headline = view->verdict = listing->verdict;
    view->tone = listing->passed ? TONE_GOOD : TONE_BAD;
    view_add_warnings(view, listing->warnings);
}

struct view *view_new(const struct report *report)
{
    struct view *view = g_new(struct view, 1);
    *view = (struct view){.report = *report,
                          .subject = report_subject(report),
                          .summary = "",
                          .scope = "",
                          .causes_title = "",
                          .slower_line = "",
                          .blockers = g_hash_table_new(NULL, NULL),
                          .pool = pool_new()};
    if (report->run) {
        view_build_run(view);
    } else if (report->diff) {
        view_build_diff(view);
    } else if (report->history) {
        view_build_history(view);
    } else if (report->matrix) {
        view_build_matrix(view);
    } else {
        build_listing(view);
    }
    view->brief_verdict = view->headline;
    view->advice = "Shortened to fit; --all shows everything.";
    if (view->causes.count > 0) {
        view->advice =
            "Shortened to fit; --cause ID or --only GLOB opens a part, --all everything.";
    } else if (report->matrix) {
        view->advice = "Shortened to fit; --only GLOB opens a part, --all everything.";
    }
    if (*view->scope) {
        view->brief_verdict = view_format(view, "%s; narrowed by %s", view->headline, view->scope);
        view->verdict = view_format(view, "%s; narrowed by %s", view->verdict, view->scope);
    }
    return view;
}

void view_free(struct view *view)
{
    ARRAY_RELEASE(view->slower);
    ARRAY_EACH(struct side, side, view->sides) {
        ARRAY_RELEASE(side->facts);
    }
    ARRAY_EACH(struct section, section, view->sections) {
        ARRAY_RELEASE(section->entries);
    }
    ARRAY_EACH(struct shown_cause, cause, view->causes) {
        ARRAY_RELEASE(cause->entries);
    }
    ARRAY_RELEASE(view->sides);
    ARRAY_RELEASE(view->notices);
    ARRAY_RELEASE(view->gate_remarks);
    ARRAY_RELEASE(view->warnings);
    ARRAY_RELEASE(view->entries);
    ARRAY_RELEASE(view->sections);
    ARRAY_RELEASE(view->causes);
    ARRAY_RELEASE(view->unexplained);
    g_hash_table_unref(view->blockers);
    g_clear_pointer(&view->own_triage, triage_free);
    pool_free(view->pool);
    g_free(view);
}

GPtrArray *view_other_warnings(const struct view *view)
{
    GPtrArray *warnings = g_ptr_array_new();
    ARRAY_EACH(const char *const, warning, view->warnings) {
        bool is_notice = false;
        ARRAY_EACH(const char *const, notice, view->notices) {
            is_notice = is_notice || strcmp(*notice, *warning) == 0;
        }
        if (!is_notice) {
            g_ptr_array_add(warnings, (gpointer)*warning);
        }
    }
    return warnings;
}

const struct run *view_run(const struct view *view)
{
    return view->report.diff ? view->report.diff->new_run : view->report.run;
}

bool entry_same_suite(const struct entry *a, const struct entry *b)
{
    if (a->timeline) {
        return timeline_same_suite(a->timeline, b->timeline);
    }
    return a->comparison ? comparison_same_suite(a->comparison, b->comparison)
                         : a->test->execution == b->test->execution;
}

enum tone tone_of_word(struct span word)
{
    static const char *const words[] = {
        [TONE_BAD] = "new fail broke regressed worse new-failure lost regressions missing",
        [TONE_CRASH] = "crash",
        [TONE_NOTICE] = "changed revealed drift excused incomplete",
        [TONE_GOOD] = "pass gone fixed better",
        [TONE_QUIET] = "skip unchanged",
    };
    for (enum tone tone = TONE_BAD; tone <= TONE_QUIET; tone++) {
        if (words[tone] && span_is_one_of(word, words[tone])) {
            return tone;
        }
    }
    return TONE_PLAIN;
}

const char *tone_name(enum tone tone)
{
    static const char *const names[] = {"plain", "bad",  "crash", "notice",
                                        "good",  "info", "stale", "quiet"};
    return names[tone];
}
