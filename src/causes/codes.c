/* Finds the OpenCL error code that a record reports, by its name or by its number. */
#include "causes/statements.h"

/* -1 is left out: the CTS's own functions return it. */
static const char *const code_names[] = {[2] = "CL_DEVICE_NOT_AVAILABLE",
                                         "CL_COMPILER_NOT_AVAILABLE",
                                         "CL_MEM_OBJECT_ALLOCATION_FAILURE",
                                         "CL_OUT_OF_RESOURCES",
                                         "CL_OUT_OF_HOST_MEMORY",
                                         "CL_PROFILING_INFO_NOT_AVAILABLE",
                                         "CL_MEM_COPY_OVERLAP",
                                         "CL_IMAGE_FORMAT_MISMATCH",
                                         "CL_IMAGE_FORMAT_NOT_SUPPORTED",
                                         "CL_BUILD_PROGRAM_FAILURE",
                                         "CL_MAP_FAILURE",
                                         "CL_MISALIGNED_SUB_BUFFER_OFFSET",
                                         "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
                                         "CL_COMPILE_PROGRAM_FAILURE",
                                         "CL_LINKER_NOT_AVAILABLE",
                                         "CL_LINK_PROGRAM_FAILURE",
                                         "CL_DEVICE_PARTITION_FAILED",
                                         "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
                                         [30] = "CL_INVALID_VALUE",
                                         "CL_INVALID_DEVICE_TYPE",
                                         "CL_INVALID_PLATFORM",
                                         "CL_INVALID_DEVICE",
                                         "CL_INVALID_CONTEXT",
                                         "CL_INVALID_QUEUE_PROPERTIES",
                                         "CL_INVALID_COMMAND_QUEUE",
                                         "CL_INVALID_HOST_PTR",
                                         "CL_INVALID_MEM_OBJECT",
                                         "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
                                         "CL_INVALID_IMAGE_SIZE",
                                         "CL_INVALID_SAMPLER",
                                         "CL_INVALID_BINARY",
                                         "CL_INVALID_BUILD_OPTIONS",
                                         "CL_INVALID_PROGRAM",
                                         "CL_INVALID_PROGRAM_EXECUTABLE",
                                         "CL_INVALID_KERNEL_NAME",
                                         "CL_INVALID_KERNEL_DEFINITION",
                                         "CL_INVALID_KERNEL",
                                         "CL_INVALID_ARG_INDEX",
                                         "CL_INVALID_ARG_VALUE",
                                         "CL_INVALID_ARG_SIZE",
                                         "CL_INVALID_KERNEL_ARGS",
                                         "CL_INVALID_WORK_DIMENSION",
                                         "CL_INVALID_WORK_GROUP_SIZE",
                                         "CL_INVALID_WORK_ITEM_SIZE",
                                         "CL_INVALID_GLOBAL_OFFSET",
                                         "CL_INVALID_EVENT_WAIT_LIST",
                                         "CL_INVALID_EVENT",
                                         "CL_INVALID_OPERATION",
                                         "CL_INVALID_GL_OBJECT",
                                         "CL_INVALID_BUFFER_SIZE",
                                         "CL_INVALID_MIP_LEVEL",
                                         "CL_INVALID_GLOBAL_WORK_SIZE",
                                         "CL_INVALID_PROPERTY",
                                         "CL_INVALID_IMAGE_DESCRIPTOR",
                                         "CL_INVALID_COMPILER_OPTIONS",
                                         "CL_INVALID_LINKER_OPTIONS",
                                         "CL_INVALID_DEVICE_PARTITION_COUNT",
                                         "CL_INVALID_PIPE_SIZE",
                                         "CL_INVALID_DEVICE_QUEUE",
                                         "CL_INVALID_SPEC_ID",
                                         "CL_MAX_SIZE_RESTRICTION_EXCEEDED"};

struct span call_in(struct span text)
{
    while (text.length > 0) {
        struct span word = span_word(text);
        if (span_starts(word, "cl") && g_ascii_isupper(span_at(word, 2))) {
            return word;
        }
        text = span_drop(text, MAX(word.length, 1));
    }
    return text;
}

static bool is_error_code(struct span word)
{
    static const char *const marks[] = {"CL_INVALID_",    "_FAILURE",  "_NOT_",    "CL_OUT_OF_",
                                        "_ERROR_FOR_",    "_MISMATCH", "_OVERLAP", "_FAILED",
                                        "CL_MISALIGNED_", "_EXCEEDED"};
    TABLE_EACH(const char *const, mark, marks) {
        if (span_starts(word, "CL_") && span_is_word(word) && span_contains(word, *mark)) {
            return true;
        }
    }
    return false;
}

/* "clFinish failed: -5". The number may be anything, unless a rule or a call says it is a code. */
static struct span code_by_number(const struct mismatch *record)
{
    bool has_call = call_in(atom_span(record->text)).length > 0;
    bool is_stated = span_starts(atom_span(record->actual), "-");
    struct span text = atom_span(is_stated ? record->actual : record->text);
    size_t minus = span_find_last(text, "-");
    struct span digits = span_digits(span_drop(text, minus == SPAN_NOT_FOUND ? minus : minus + 1));
    if (digits.length == 0 || is_word_char(span_at(text, minus - 1)) || !(is_stated || has_call)) {
        return span_of("");
    }
    uint64_t number = (uint64_t)span_to_integer(digits);
    if (number < G_N_ELEMENTS(code_names) && code_names[number]) {
        return span_of(code_names[number]);
    }
    if (has_call && number > 1) { /* an extension's */
        return (struct span){digits.data - 1, digits.length + 1};
    }
    return span_of("");
}

struct span call_error_code(const struct mismatch *record)
{
    struct span actual = atom_span(record->actual);
    if (is_error_code(actual) ||
        (span_is(actual, "CL_SUCCESS") && span_contains(atom_span(record->expected), "CL_"))) {
        return actual;
    }
    if (record->kind != MISMATCH_ERROR || span_contains(atom_span(record->details), "assertion=")) {
        return span_of("");
    }
    struct span field = atom_span(record->field);
    /* The CTS's name for a vendor's code, such as NVIDIA's -9999, but also for its own counts. */
    if (span_is(actual, "(unknown)") && call_in(field).length > 0) {
        return span_of("an unknown code");
    }
    size_t last = span_find_last(field, "CL_");
    struct span word = span_word(span_drop(field, last));
    /* Further from the end, it is more likely the code that the test wanted. */
    if (is_error_code(word) && span_end(field) - span_end(word) <= 1 &&
        !span_contains(field, "xpected")) {
        return word;
    }
    return code_by_number(record);
}
