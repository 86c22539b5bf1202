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
    g_autoptr(GHashTable) seen = atom_table_new();
    g_autoptr(GString) devices = g_string_new(NULL);
    const struct test_origin *origin = NULL; /* neighbouring tests share theirs */
    ARRAY_EACH(const struct execution, execution, side->run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test->origin == origin) {
                continue;
            }
            origin = test->origin;
            if (origin->device->length == 0 || !g_hash_table_add(seen, (gpointer)origin->device)) {
                continue;
            }
            words_add(devices, ", ", origin->device->text);
            if (origin->device_type->length > 0 && !atom_is(origin->device_type, "DEFAULT")) {
                g_string_append_printf(devices, " (%s)", origin->device_type->text);
            }
        }
    }
    side->several_devices = g_hash_table_size(seen) > 1;
    if (side->several_devices) {
        side_add_fact(side, "devices", view_take_text(view, devices));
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
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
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
    return (struct side){.title = title,
                         .name = run->name->text,
                         .run = run,
                         .root = pool_intern(view->pool, root_of(run))->text,
                         .summary = ""};
}

void view_add_side(struct view *view, struct side side)
{
    side_add_fact(&side, "driver version", side.run->driver_version->text);
    bool is_named = view->report.matrix && strchr(side.name, '@');
    side_add_fact(&side, "revision", is_named ? "" : side.run->revision->text);
    side_add_fact(&side, "CTS version", side.run->cts_version->text);
    ARRAY_EACH(const struct fact, fact, side.facts) {
        const char *text = view_format(view, "%s %s", fact->label, fact->value);
        side.summary = view_join(view, side.summary, "; ", text);
    }
    (void)ARRAY_PUSH(view->sides, side);
}

void view_add_run(struct view *view, const char *title, const struct run *run)
{
    struct side side = side_make(view, title, run);
    add_devices(view, &side);
    view_add_side(view, side);
}

const char *view_place(const struct view *view, const struct run *run, const struct atom *file,
                       uint64_t line)
{
    struct span path = atom_span(file);
    ARRAY_EACH(const struct side, side, view->sides) {
        if (side->run == run) {
            (void)span_strip_prefix(&path, side->root);
            break;
        }
    }
    return path.length > 0 && line > 0 ? view_format(view, "%s:%" PRIu64, path.data, line)
                                       : path.data;
}

const char *view_place_in_test(const struct view *view, const struct run *run,
                               const struct test *test, const struct mismatch *mismatch)
{
    return mismatch ? view_place(view, run, mismatch->file, mismatch->line)
                    : view_place(view, run, test->file, test->line);
}
