#include "report/digest.h"

const char *digest_trend_title(enum trend trend)
{
    static const char *const titles[] = {"Broke", "Likely flaky", "Never passed", "Fixed",
                                         "Added, removed or skipped"};
    return titles[trend];
}

void digest_timeline(GString *out, const struct history *history, const struct timeline *timeline)
{
    const struct revision *revisions = history->revisions.items;
    if (timeline->flaky) {
        g_string_append_printf(out, "%zu flips%s", timeline->flips, timeline->failing ? "; " : "");
    }
    if (timeline->failing) {
        g_string_append_printf(
            out, "last good %s, first bad %s",
            timeline->last_good == NO_REVISION ? "none" : revisions[timeline->last_good].name->text,
            revisions[timeline->first_bad].name->text);
    }
}
