#include "api/api.h"

ctsdiff_history *ctsdiff_history_load(const char *driver, const char *glob,
                                      const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    struct history *history = load_history(driver, glob, &load, &problem);
    api_pass_error(problem, error);
    return (ctsdiff_history *)history;
}

void ctsdiff_history_free(ctsdiff_history *history)
{
    history_free((struct history *)history);
}

const char *ctsdiff_history_revision(const ctsdiff_history *history, size_t index)
{
    const struct history *inner = (const struct history *)history;
    return index < inner->revisions.count ? inner->revisions.items[index].name->text : NULL;
}

const ctsdiff_timeline *ctsdiff_history_timeline(const ctsdiff_history *history, size_t index)
{
    const struct history *inner = (const struct history *)history;
    return index < inner->timelines.count ? (const ctsdiff_timeline *)&inner->timelines.items[index]
                                          : NULL;
}

static const char *revision_name(const ctsdiff_history *history, size_t index)
{
    return index == NO_REVISION ? "" : ctsdiff_history_revision(history, index);
}

const char *ctsdiff_timeline_text(const ctsdiff_timeline *timeline, const ctsdiff_history *history,
                                  enum ctsdiff_timeline_field field)
{
    const struct timeline *inner = (const struct timeline *)timeline;
    const char *texts[] = {
        [CTSDIFF_TIMELINE_SUITE] = inner->suite->text,
        [CTSDIFF_TIMELINE_ARGS] = inner->args->text,
        [CTSDIFF_TIMELINE_TEST] = inner->test->text,
        [CTSDIFF_TIMELINE_DEVICE] = inner->device->text,
        [CTSDIFF_TIMELINE_LAST_GOOD] = revision_name(history, inner->last_good),
        [CTSDIFF_TIMELINE_FIRST_BAD] = revision_name(history, inner->first_bad),
    };
    return API_FIELD(texts, field);
}

const char *ctsdiff_timeline_status(const ctsdiff_timeline *timeline,
                                    const ctsdiff_history *history, size_t revision)
{
    const struct timeline *inner = (const struct timeline *)timeline;
    ARRAY_EACH(const struct stretch, stretch, inner->stretches) {
        if (revision <= stretch_last((const struct history *)history, inner, stretch)) {
            return stretch_status(stretch);
        }
    }
    return NULL;
}

double ctsdiff_timeline_flake_rate(const ctsdiff_timeline *timeline)
{
    const struct timeline *inner = (const struct timeline *)timeline;
    return inner->flaky ? (double)inner->failures / (double)inner->runs : 0;
}
