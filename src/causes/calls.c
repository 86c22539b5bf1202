/* A failing call is known by its error code and by what it was doing. */
#include "causes/statements.h"

/* The specification gives each of these codes to one operation alone. */
static const char *operation_of_code(struct span code)
{
    static const char *const operations[][2] = {
        {"CL_MAP_FAILURE", "mapping a buffer"},
        {"CL_BUILD_PROGRAM_FAILURE", "building a program"},
        {"CL_COMPILE_PROGRAM_FAILURE", "compiling a program"},
        {"CL_LINK_PROGRAM_FAILURE", "linking a program"},
        {"CL_INVALID_WORK_GROUP_SIZE CL_INVALID_WORK_ITEM_SIZE CL_INVALID_GLOBAL_WORK_SIZE "
         "CL_INVALID_GLOBAL_OFFSET CL_INVALID_WORK_DIMENSION CL_INVALID_KERNEL_ARGS",
         "running a kernel"},
        {"CL_INVALID_KERNEL_NAME", "creating a kernel"},
        {"CL_INVALID_ARG_SIZE CL_INVALID_ARG_VALUE", "setting a kernel argument"},
        {"CL_INVALID_IMAGE_DESCRIPTOR", "creating an image"},
        {"CL_INVALID_QUEUE_PROPERTIES", "creating a queue"},
        {"CL_PROFILING_INFO_NOT_AVAILABLE", "querying profiling times"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(operations); index++) {
        if (span_is_one_of(code, operations[index][0])) {
            return operations[index][1];
        }
    }
    return NULL;
}

/* A sentence may be about a helper that makes several calls. The code then tells which failed. */
static const char *operation_in(struct span sentence, struct span code)
{
    const char *said = operation_of(sentence);
    const char *implied = call_in(sentence).length == 0 ? operation_of_code(code) : NULL;
    bool same_verb = said && implied && strncmp(said, implied, strcspn(said, " ")) == 0;
    return implied && !same_verb ? implied : said;
}

static bool is_lack_of_resources(struct span code)
{
    return span_starts(code, "CL_OUT_OF_") || span_ends(code, "_FAILURE");
}

bool name_failed_call(const struct mismatch *record, struct cause_name *name)
{
    struct span code = call_error_code(record);
    struct span sentence = atom_span(record->field);
    size_t repeated = span_find_last(sentence, "CL_");
    if (repeated != SPAN_NOT_FOUND && span_same(span_word(span_drop(sentence, repeated)), code)) {
        sentence.length = repeated;
        (void)span_strip_suffix(&sentence, "(");
    }
    sentence = span_trim(sentence);
    struct span call = call_in(sentence);
    /* The CTS's own functions return -1, which it prints under this name. */
    if (code.length == 0 ||
        (span_is(code, "CL_DEVICE_NOT_FOUND") && record->kind == MISMATCH_ERROR &&
         !span_is(call, "clGetDeviceIDs") && !span_is(call, "clCreateContextFromType"))) {
        return false;
    }
    GString *key = g_string_new_len(code.data, (gssize)code.length);
    if (span_contains(atom_span(record->expected), "CL_") &&
        !atom_is(record->expected, "CL_SUCCESS") && !is_lack_of_resources(code)) {
        g_string_append_printf(key, " instead of %s", record->expected->text);
        code = span_of("");
    }
    g_autofree char *prefix =
        strstr(record->text->text, key->str) ? g_strdup("") : g_strconcat(key->str, ": ", NULL);
    const char *operation = operation_in(sentence, code);
    if (operation) {
        g_string_append_printf(key, " when %s", operation);
    } else if (call.length > 0) {
        g_string_append_printf(key, " from %.*s", SPAN_ARGS(call));
    } else {
        g_string_append_printf(key, ": %.*s", SPAN_ARGS(sentence));
    }
    name->key = g_string_free(key, FALSE);
    name->title = title_without_masks(name->key, prefix, record);
    return true;
}
