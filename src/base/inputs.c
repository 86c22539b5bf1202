#include "base/inputs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void inputs_note(struct inputs *inputs, const char *path)
{
    struct stat status;
    int result = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status);
    if (inputs && result == 0 && S_ISREG(status.st_mode)) {
        (void)ARRAY_PUSH(inputs->files, ((struct file_identity){status.st_dev, status.st_ino}));
    }
}

bool inputs_include(const struct inputs *inputs, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    ARRAY_EACH(const struct file_identity, file, inputs->files) {
        if (file->device == status.st_dev && file->inode == status.st_ino) {
            return true;
        }
    }
    return false;
}

void inputs_release(struct inputs *inputs)
{
    ARRAY_RELEASE(inputs->files);
}
