/* What is said about a run as a whole: its devices, its versions and where its files are. */
#include "view/build.h"
#include "view/words.h"

#include <inttypes.h>

void side_add_fact(struct side *side, const char *label, const char *value)
{
    if (*value) {
        (void)ARRAY_PUSH(side->facts, ((struct fact){label, value}));
    }
}

static void add_devices(struct view *view, struct side *side)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) devices = g_string_new(NULL);
    const struct test_origin *previous = NULL;
    ARRAY_EACH(const struct execution, execution, side->run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            const struct test_origin *origin = test->origin;
            if (origin == previous || origin->device->length == 0) {
                continue;
            }
            previous = origin;
            const char *name = view_format(view, "%s", origin->device->text);
            if (g_hash_table_add(seen, (gpointer)name)) {
                words_separate(devices, 0, ", ");
                g_string_append(devices, name);
                if (origin->device_type->length > 0 && !atom_is(origin->device_type, "DEFAULT")) {
                    g_string_append_printf(devices, " (%s)", origin->device_type->text);
                }
            }
        }
    }
    side->several_devices = g_hash_table_size(seen) > 1;
    if (side->several_devices) {
        side_add_fact(side, "devices", view_format(view, "%s", devices->str));
    } else {
        side_add_fact(side, "device", side->run->device->text);
    }
}

/* The source if it is a folder or an archive; else the folder that all its files are in. */
static struct span root_of(const struct run *run)
{
    const struct atom *first = NULL;
    size_t common = 0;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (test->file->length == 0 || test->file == first) {
                continue;
            }
            common = first ? common : test->file->length;
            first = first ? first : test->file;
            while (strncmp(first->text, test->file->text, common) != 0) {
                common--;
            }
        }
    }
    struct span shared = first ? span_take(atom_span(first), common) : span_of("");
    struct span source = atom_span(run->name);
    (void)span_strip_suffix(&source, "/");
    char after = span_at(shared, source.length);
    if (span_same(span_take(shared, source.length), source) && (after == '/' || after == ':')) {
        return span_take(shared, source.length + 1);
    }
    return span_take(shared, shared.length - span_basename(shared).length);
}

struct side side_make(struct view *view, const char *title, const struct run *run)
{
    struct span root = root_of(run);
    return (struct side){.title = title,
                         .name = run->name->text,
                         .run = run,
                         .root = pool_intern(view->pool, root)->text};
}

void view_add_side(struct view *view, struct side side)
{
    side_add_fact(&side, "driver version", side.run->driver_version->text);
    bool is_named = view->report.matrix && strchr(side.name, '@');
    side_add_fact(&side, "revision", is_named ? "" : side.run->revision->text);
    side_add_fact(&side, "CTS version", side.run->cts_version->text);
    g_autoptr(GString) summary = g_string_new(NULL);
    ARRAY_EACH(const struct fact, fact, side.facts) {
        words_separate(summary, 0, "; ");
        g_string_append_printf(summary, "%s %s", fact->label, fact->value);
    }
    side.summary = view_format(view, "%s", summary->str);
    (void)ARRAY_PUSH(view->sides, side);
}

void view_add_run(struct view *view, const char *title, const struct run *run)
{
    struct side side = side_make(view, title, run);
    add_devices(view, &side);
    view_add_side(view, side);
}

void view_append_place(GString *out, const struct view *view, const struct run *run,
                       const struct atom *file, uint64_t line)
{
    struct span path = atom_span(file);
    ARRAY_EACH(const struct side, side, view->sides) {
        if (side->run == run) {
            (void)span_strip_prefix(&path, side->root);
            break;
        }
    }
    span_append(out, path);
    if (path.length > 0 && line > 0) {
        g_string_append_printf(out, ":%" PRIu64, line);
    }
}
