/* A failing call: its error code, and what it was doing, from whatever words the test has for it.
 */
#include "causes/evidence.h"

enum {
    MOST_WORDS = 48
};

/* The first row of which a sentence has a verb and an object. A word matches by its start. */
static const struct operation {
    const char *verbs;
    const char *objects; /* NULL if it needs none */
    const char *title;
} operations[] = {
    {"unmap", NULL, "unmapping memory"},
    {"map", "svm", "mapping SVM memory"},
    {"map", "image", "mapping an image"},
    {"map", NULL, "mapping a buffer"},
    {"releas", "kernel", "releasing a kernel"},
    {"releas", "program", "releasing a program"},
    {"releas", "buffer image mem", "releasing memory"},
    {"wait", "semaphore", "waiting for a semaphore"},
    {"signal", "semaphore", "signalling a semaphore"},
    {"creat", "semaphore", "creating a semaphore"},
    {"finaliz", NULL, "finalizing a command buffer"},
    {"releas", "event", "releasing an event"},
    {"barrier", NULL, "enqueueing a barrier"},
    {"marker", NULL, "enqueueing a marker"},
    {"wait", NULL, "waiting for events"},
    {"finish", NULL, "finishing a queue"},
    {"flush", NULL, "flushing a queue"},
    {"set", "callback", "setting a callback"},
    {"set", "arg", "setting a kernel argument"},
    {"get quer obtain", "profiling", "querying profiling times"},
    {"get quer obtain", "event", "querying an event"},
    {"get quer obtain return", "binar build log options", "querying a program"},
    {"get quer obtain", "kernel", "querying a kernel"},
    {"get quer obtain", "program", "querying a program"},
    {"get quer obtain", "context", "querying a context"},
    {"get quer obtain", "queue", "querying a queue"},
    {"get quer obtain", "sampler", "querying a sampler"},
    {"get quer obtain", "platform", "querying a platform"},
    {"get quer obtain", "devices ids", "listing devices"},
    {"get quer obtain", "device", "querying a device"},
    {"get quer obtain", "image", "querying an image"},
    {"get quer obtain", "mem", "querying memory"},
    {"get", "result", "reading a buffer"},
    {"creat", "devices partition", "creating sub-devices"},
    {"creat", "sub", "creating a sub-buffer"},
    {"creat", "sampler", "creating a sampler"},
    {"creat", "pipe", "creating a pipe"},
    {"creat", "stream", "creating a buffer"},
    {"creat", "kernel", "creating a kernel"},
    {"creat allocat", "image", "creating an image"},
    {"creat allocat", "buffer array", "creating a buffer"},
    {"creat", "queue", "creating a queue"},
    {"creat", "context", "creating a context"},
    {"creat", "event", "creating an event"},
    {"link", NULL, "linking a program"},
    {"creat", "library executable", "linking a program"},
    {"compil", NULL, "compiling a program"},
    {"build rebuild", NULL, "building a program"},
    {"creat", "program", "creating a program"},
    {"migrat", NULL, "migrating memory"},
    {"fill", "image", "filling an image"},
    {"fill", NULL, "filling a buffer"},
    {"read", "image", "reading an image"},
    {"write writing", "image", "writing an image"},
    {"copy", "image", "copying an image"},
    {"read", NULL, "reading a buffer"},
    {"write writing", NULL, "writing a buffer"},
    {"copy", NULL, "copying a buffer"},
    {"enqueu queue exec run", "kernel task", "running a kernel"},
    {"ndrange launch", NULL, "running a kernel"},
};

/* Codes that few calls return tell what was being done when the sentence does not. */
static const char *const implied_operations[][2] = {
    {"CL_MAP_FAILURE", "mapping a buffer"},
    {"CL_BUILD_PROGRAM_FAILURE", "building a program"},
    {"CL_COMPILE_PROGRAM_FAILURE", "compiling a program"},
    {"CL_LINK_PROGRAM_FAILURE", "linking a program"},
    {"CL_INVALID_WORK_GROUP_SIZE", "running a kernel"},
    {"CL_INVALID_WORK_ITEM_SIZE", "running a kernel"},
    {"CL_INVALID_GLOBAL_WORK_SIZE", "running a kernel"},
    {"CL_INVALID_GLOBAL_OFFSET", "running a kernel"},
    {"CL_INVALID_WORK_DIMENSION", "running a kernel"},
    {"CL_INVALID_KERNEL_ARGS", "running a kernel"},
    {"CL_INVALID_KERNEL_NAME", "creating a kernel"},
    {"CL_INVALID_ARG_SIZE", "setting a kernel argument"},
    {"CL_INVALID_ARG_VALUE", "setting a kernel argument"},
    {"CL_INVALID_ARG_INDEX", "setting a kernel argument"},
    {"CL_INVALID_BUFFER_SIZE", "creating a buffer"},
    {"CL_IMAGE_FORMAT_NOT_SUPPORTED", "creating an image"},
    {"CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "creating an image"},
    {"CL_INVALID_IMAGE_DESCRIPTOR", "creating an image"},
    {"CL_INVALID_QUEUE_PROPERTIES", "creating a queue"},
    {"CL_INVALID_BINARY", "creating a program"},
    {"CL_PROFILING_INFO_NOT_AVAILABLE", "querying profiling times"},
};

struct words {
    struct span items[MOST_WORDS];
    size_t count;
};

/* A word ends at anything but a letter, and before a capital that follows a small letter. */
static size_t word_length(struct span text)
{
    if (span_starts(text, "SVM")) { /* as in clEnqueueSVMMap */
        return strlen("SVM");
    }
    size_t length = 0;
    while (g_ascii_isalpha(span_at(text, length)) &&
           !(g_ascii_isupper(text.data[length]) && g_ascii_islower(span_at(text, length - 1)))) {
        length++;
    }
    return length;
}

static void split_words(struct span text, struct words *words)
{
    words->count = 0;
    while (text.length > 0 && words->count < MOST_WORDS) {
        size_t length = word_length(text);
        if (length > 0) {
            words->items[words->count++] = span_take(text, length);
        }
        text = span_drop(text, MAX(length, 1));
    }
}

static bool has_word(const struct words *words, const char *starts)
{
    struct span rest = span_of(starts);
    struct span start;
    while (span_next_token(&rest, &start)) {
        for (const struct span *word = words->items; word < words->items + words->count; word++) {
            if (word->length >= start.length && (word->data[0] | ' ') == start.data[0] &&
                g_ascii_strncasecmp(word->data, start.data, start.length) == 0) {
                return true;
            }
        }
    }
    return false;
}

static const char *operation_in(struct span text)
{
    struct words words;
    split_words(text, &words);
    TABLE_EACH(const struct operation, operation, operations) {
        if (has_word(&words, operation->verbs) &&
            (!operation->objects || has_word(&words, operation->objects))) {
            return operation->title;
        }
    }
    return NULL;
}

static const char *operation_of(struct span sentence, struct span code)
{
    struct span call = call_in(sentence);
    if (call.length == 0 && span_contains(sentence, " CL_DEVICE_") &&
        !span_contains(sentence, "CL_DEVICE_TYPE_")) {
        return "querying a device";
    }
    const char *title = operation_in(call.length > 0 ? call : sentence);
    for (size_t index = 0; index < G_N_ELEMENTS(implied_operations); index++) {
        if (span_is(code, implied_operations[index][0]) && (!title || call.length == 0)) {
            bool same_verb =
                title && strncmp(title, implied_operations[index][1], strcspn(title, " ")) == 0;
            return same_verb ? title : implied_operations[index][1];
        }
    }
    return title;
}

static bool is_lack_of_resources(struct span code)
{
    return span_starts(code, "CL_OUT_OF_") || span_ends(code, "_FAILURE");
}

bool clue_of_call(const struct mismatch *record, struct clue *clue)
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
    GString *title = g_string_new_len(code.data, (gssize)code.length);
    if (span_contains(atom_span(record->expected), "CL_") &&
        !atom_is(record->expected, "CL_SUCCESS") && !is_lack_of_resources(code)) {
        g_string_append_printf(title, " instead of %s", record->expected->text);
        code = span_of("");
    }
    const char *operation = operation_of(sentence, code);
    if (operation) {
        g_string_append_printf(title, " when %s", operation);
    } else if (call.length > 0) {
        g_string_append_printf(title, " from %.*s", SPAN_ARGS(call));
    } else {
        g_string_append_printf(title, ": %.*s", SPAN_ARGS(sentence));
    }
    *clue = (struct clue){NULL, g_string_free(title, FALSE), record};
    return true;
}
