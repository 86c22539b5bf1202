#include "diff/lane.h"

#include "model/device.h"

/* From the file's own path, since a source may be the folder or the file itself. */
static struct span folder_name_of(const struct test *test)
{
    struct span file = atom_span(test->file);
    size_t name = file.length - span_basename(file).length;
    return span_basename(span_take(file, name > 0 ? name - 1 : 0));
}

static struct span stem_of(const struct test *test)
{
    if (test->origin->place->length > 0) {
        return span_basename(atom_span(test->origin->place));
    }
    struct span name = span_basename(atom_span(test->file));
    return span_take(name, span_find(name, "."));
}

static char *without_numbers(struct span path)
{
    GString *bare = g_string_new(NULL);
    for (size_t index = 0; index < path.length; index++) {
        if (!strchr("0123456789.-_", path.data[index])) {
            g_string_append_c(bare, path.data[index]);
        }
    }
    return g_string_free(bare, FALSE);
}

const struct lane *lane_new(struct pool *pool, const struct test *test, size_t variant,
                            enum align_devices devices)
{
    const struct execution *execution = test->execution;
    const struct test_origin *origin = test->origin;

    g_autofree char *bare_stem = without_numbers(stem_of(test));
    g_autofree char *folder = without_numbers(folder_name_of(test));
    g_autofree char *tail =
        origin->place->length > 0 ? g_strjoin("/", folder, bare_stem, NULL) : g_strdup("");
    struct span texts[TEXT_FACETS] = {
        [FACET_SUITE] = atom_span(execution->suite),
        [FACET_ARGS] = atom_span(execution->args),
        [FACET_WORDS] = atom_span(execution->sorted_args),
        [FACET_PLACE] = atom_span(origin->place),
        [FACET_TAIL] = span_of(tail),
        [FACET_BARE_STEM] = span_of(bare_stem),
        [FACET_STEM] = stem_of(test),
    };
    g_autofree char *model = device_without_versions(atom_span(origin->device));
    if (devices == ALIGN_BY_DEVICE) {
        texts[FACET_MODEL] = span_of(model);
        texts[FACET_DEVICE] = atom_span(origin->device);
        texts[FACET_TYPE] = atom_span(origin->device_type);
        texts[FACET_INDEX] = atom_span(origin->device_index);
    }
    struct lane *lane = pool_allocate(pool, sizeof *lane);
    *lane = (struct lane){.rules = pool_intern(pool, atom_span(test->rules)),
                          .variant = variant,
                          .turn = origin->turn,
                          .wimpy = execution->wimpy,
                          .args_known = execution->args_known,
                          .runs_in_variants = execution->split_by_stem,
                          .only_variant = !execution->has_other_args,
                          .unsure_suite = execution->unsure_suite,
                          .has_rivals = execution->has_rivals};
    for (size_t facet = 0; facet < TEXT_FACETS; facet++) {
        lane->texts[facet] = pool_intern(pool, texts[facet]);
    }
    return lane;
}

bool lanes_agree(const struct lane *a, const struct lane *b, uint32_t facets)
{
    for (size_t facet = 0; facet < TEXT_FACETS; facet++) {
        if ((facets >> facet & 1) && a->texts[facet] != b->texts[facet]) {
            return false;
        }
    }
    return (!(facets & BY(WIMPY)) || a->wimpy == b->wimpy) &&
           (!(facets & BY(TURN)) || a->turn == b->turn);
}
