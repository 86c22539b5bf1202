#include "parse/wrappers/script.h"

enum {
    LARGEST_EXIT_STATUS = 255,
    MOST_TYPES = 8,
    MOST_ROWS = 4096,
};

void script_init(struct script *script, const struct markers *markers)
{
    *script = (struct script){.markers = markers,
                              .plan = {.types = g_ptr_array_new_with_free_func(g_free),
                                       .rows = g_ptr_array_new_with_free_func(g_free)},
                              .command = g_string_new(NULL),
                              .device_type = g_string_new(NULL),
                              .launch_error = g_string_new(NULL)};
}

void script_release(struct script *script)
{
    g_ptr_array_unref(script->plan.types);
    g_ptr_array_unref(script->plan.rows);
    g_string_free(script->command, TRUE);
    g_string_free(script->device_type, TRUE);
    g_string_free(script->launch_error, TRUE);
}

static void begin(struct script *script, struct span title)
{
    script->running = true;
    script->exited_cleanly = script->interrupted = false;
    script->plan.begun++;
    string_clear(script->launch_error);
    struct process_start start = {span_of_string(script->command), title,
                                  span_of_string(script->device_type), script->is_console};
    salvage_start(script->reader, &start, script->line);
}

static struct process_end read_end(const struct script *script, const struct marker *marker)
{
    bool failed = marker->status == STATUS_FAIL;
    int64_t status = marker_number(marker, PART_COUNT, failed);
    if (script->launch_error->len > 0 || status == -1) {
        return (struct process_end){PROCESS_NOT_STARTED, status,
                                    span_of_string(script->launch_error)};
    }
    if (script->interrupted) {
        return (struct process_end){PROCESS_KILLED, 0, span_of("interrupted")};
    }
    if (script->exited_cleanly) {
        return (struct process_end){PROCESS_EXITED, 0, span_of("")};
    }
    if (status < 0 || status > LARGEST_EXIT_STATUS) {
        bool is_signal = status < 0 && status >= -LARGEST_EXIT_STATUS;
        return (struct process_end){PROCESS_KILLED, is_signal ? -status : status, span_of("")};
    }
    bool lacks_status = failed && marker->parts[PART_COUNT].length == 0;
    return (struct process_end){PROCESS_EXITED, status,
                                span_of(lacks_status ? "the runner says that it failed" : "")};
}

static void end_by_cut(struct script *script, const char *cause)
{
    script->running = false;
    (void)salvage_end(script->reader, &(struct process_end){PROCESS_KILLED, 0, span_of(cause)});
}

static void forget_plan(struct script_plan *plan)
{
    g_ptr_array_set_size(plan->types, 0);
    g_ptr_array_set_size(plan->rows, 0);
    plan->announced_rows = plan->begun = 0;
    plan->is_listing = false;
}

/* The title may hold brackets too, but the script pads it. */
static struct span split_row(struct span row, struct span *command)
{
    size_t bracket = span_find_last(row, " (");
    *command = span_drop(span_drop(row, bracket), strlen(" ("));
    (void)span_strip_suffix(command, ")");
    return span_trim(span_take(row, bracket));
}

void script_finish(struct script *script)
{
    struct script_plan *plan = &script->plan;
    size_t rows = plan->announced_rows;
    if (rows > 0 && script->running) {
        end_by_cut(script, "the runner's log ends here");
    }
    while (plan->begun < rows * MAX(plan->types->len, 1)) {
        size_t row = plan->begun % rows;
        struct span command = span_of("");
        struct span title = span_of("a suite");
        if (row < plan->rows->len) {
            title = split_row(span_of(plan->rows->pdata[row]), &command);
        }
        if (plan->types->len > 0) {
            g_string_assign(script->device_type, plan->types->pdata[plan->begun / rows]);
        }
        string_set(script->command, command);
        begin(script, title);
        end_by_cut(script, "the runner's log ends before this suite");
        if (row >= plan->rows->len) { /* one stands for all whose names are not known */
            break;
        }
    }
    forget_plan(plan);
}

static void read_types(struct script_plan *plan, struct span list)
{
    struct span before;
    struct span type;
    while (plan->types->len < MOST_TYPES && span_split(list, "'", &before, &list) &&
           span_split(list, "'", &type, &list)) {
        g_ptr_array_add(plan->types, span_dup(type));
    }
}

/* The console glues a suite's line, or the row's last line, to the script's own words. */
static void read_inner(struct script *script, struct span text)
{
    struct line line = line_make(text, script->line);
    struct marker marker;
    markers_find(script->markers, line.text, &marker);
    if (marker.kind == MARKER_SCRIPT_END) {
        struct process_end end = read_end(script, &marker);
        script->running = false;
        (void)salvage_end(script->reader, &end);
    } else if (line.text.length > 0) {
        salvage_read(script->reader, &line, &marker);
    }
}

/* While it waits, the console shows dots and colons. */
static struct span skip_progress(struct span text)
{
    while (text.length > 0 && strchr(".: ", text.data[0])) {
        text = span_drop(text, 1);
    }
    return text;
}

static void read_marker(struct script *script, const struct line *line, const struct marker *marker)
{
    struct span value = marker->parts[PART_VALUE];
    switch (marker->kind) {
    case MARKER_SCRIPT_TYPES:
        script_finish(script);
        read_types(&script->plan, value);
        break;
    case MARKER_SCRIPT_ROWS:
        if (script->plan.announced_rows > 0) {
            script_finish(script);
        }
        script->plan.announced_rows =
            (size_t)CLAMP(marker_number(marker, PART_TOTAL, 0), 0, MOST_ROWS);
        script->plan.begun = 0;
        script->plan.is_listing = script->plan.announced_rows > 0;
        break;
    case MARKER_SCRIPT_COMPLETE:
        forget_plan(&script->plan);
        script->running = false;
        (void)salvage_end(script->reader, NULL);
        break;
    case MARKER_SCRIPT_TYPE:
        string_set(script->device_type, span_trim(value));
        break;
    case MARKER_SCRIPT_CONSOLE_COMMAND:
    case MARKER_SCRIPT_COMMAND:
        if (marker->kind == MARKER_SCRIPT_CONSOLE_COMMAND && script->running) {
            salvage_read(script->reader, line, marker);
        } else {
            string_set(script->command, span_trim(value));
        }
        break;
    case MARKER_SCRIPT_BEGIN:
    case MARKER_SCRIPT_CONSOLE_BEGIN:
        script->is_console = marker->kind == MARKER_SCRIPT_CONSOLE_BEGIN;
        begin(script, value);
        read_inner(script, skip_progress(marker->parts[PART_REST]));
        break;
    case MARKER_SCRIPT_END:
        read_inner(script, line->text);
        break;
    case MARKER_SCRIPT_MISSING:
        g_string_printf(script->launch_error, "test file (%.*s) does not exist", SPAN_ARGS(value));
        break;
    case MARKER_SCRIPT_RETURNED_ZERO:
        script->exited_cleanly = true;
        break;
    case MARKER_SCRIPT_INTERRUPTED:
        script->interrupted = true;
        break;
    case MARKER_SCRIPT_ECHO:
        read_inner(script, value);
        break;
    default:
        break;
    }
}

void script_read(struct script *script, struct salvage *reader, const struct line *line,
                 const struct marker *marker)
{
    struct script_plan *plan = &script->plan;
    script->reader = reader;
    script->line = line->number;
    if (plan->is_listing && span_ends(line->text, ")")) {
        g_ptr_array_add(plan->rows, span_dup(line->text));
        plan->is_listing = plan->rows->len < plan->announced_rows;
        return;
    }
    plan->is_listing = false;
    if (marker->kind < FIRST_RUNNER_MARKER) {
        salvage_read(reader, line, marker);
    } else {
        read_marker(script, line, marker);
    }
}
