/* A test that a filter asks for, with all that its log says of why it failed. */
#include "model/details.h"
#include "view/blocks.h"
#include "view/notes.h"

#include <inttypes.h>

enum {
    MOST_OPENED = 3
};

static void add_line(struct block *block, const struct view *view, const char *text)
{
    g_autofree char *line = g_strchomp(g_strdup(text));
    (void)ARRAY_PUSH(block->items, item_make(pool_intern_text(view->pool, line)->text, "", ""));
    block->count++;
}

static void add_field(struct block *block, const struct view *view, struct span label,
                      struct span value)
{
    if (value.length > 0) {
        add_line(block, view,
                 view_format(view, "  %-*.*s %.*s", (int)strlen("expected"), SPAN_ARGS(label),
                             SPAN_ARGS(value)));
    }
}

static void add_symptom(struct block *block, const struct view *view, const struct symptom *symptom)
{
    const struct cause *cause = symptom->cause;
    const struct mismatch *record = symptom->example;
    const char *id =
        view_format(view, "%s %s", cause->explained ? "cause" : "no evidence, id", cause->id);
    add_line(block, view,
             view_join(view, id, ": ", cause->explained || !record ? cause->title : ""));
    if (!record) {
        return;
    }
    add_field(block, view, span_of("says"), span_trim(atom_span(record->text)));
    add_field(block, view, span_of("at"),
              span_of(view_place(view, view_run(view), record->file, record->line)));
    add_field(block, view, span_of("case"), atom_span(record->case_name));
    if (!atom_same(record->subject, record->case_name)) {
        add_field(block, view, span_of("subject"), atom_span(record->subject));
    }
    if (record->kind == MISMATCH_VALUE) {
        add_field(block, view, span_of("expected"), atom_span(record->expected));
        add_field(block, view, span_of("actual"), atom_span(record->actual));
    }
    struct span rest = atom_span(record->details);
    for (struct span key, value; details_next(&rest, &key, &value);) {
        add_field(block, view, key, value);
    }
}

static void add_excerpt(struct block *block, const struct view *view, const struct test *test)
{
    if (test->excerpt->length == 0) { /* a baseline keeps none */
        return;
    }
    add_line(block, view,
             view_format(view, "from %s:", view_place(view, view_run(view), test->file, 0)));
    g_auto(GStrv) lines = g_strsplit(test->excerpt->text, "\n", -1);
    for (size_t index = 0; lines[index]; index++) {
        if (*lines[index]) {
            add_line(block, view,
                     view_format(view, "%6" PRIu64 "  %s", test->excerpt_line + index,
                                 g_strdelimit(lines[index], "\t", ' ')));
        }
    }
}

static void open_entry(struct outliner *outliner, const struct entry *entry)
{
    const struct view *view = outliner->view;
    const char *title = view_format(view, "%s in full", entry_name(view, entry));
    struct block *block = outliner_add_block(outliner, BLOCK_LOG, title, WEIGHT_URGENT);
    block->is_asked_for = true;
    for (int asked = 1; asked >= 0; asked--) { /* the causes that --cause names come first */
        ARRAY_EACH(const struct symptom, symptom, entry->failure->symptoms) {
            if (symptom->cause->is_asked_for == asked) {
                add_symptom(block, view, symptom);
            }
        }
    }
    add_excerpt(block, view, entry->now);
}

void outliner_open_tests(struct outliner *outliner)
{
    const struct view *view = outliner->view;
    size_t most = outliner->options->whole ? SIZE_MAX : MOST_OPENED;
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct shown_cause, cause, view->causes) {
        const struct entry *example = cause->entries.items[0];
        if (g_hash_table_size(opened) < most && g_hash_table_add(opened, (void *)example)) {
            open_entry(outliner, example);
        }
    }
    ARRAY_EACH(const struct entry, entry, view->entries) {
        if (entry->failure && !g_hash_table_contains(opened, entry)) {
            outliner->outline.shortened |= g_hash_table_size(opened) >= most;
            if (g_hash_table_size(opened) < most && g_hash_table_add(opened, (void *)entry)) {
                open_entry(outliner, entry);
            }
        }
    }
}
