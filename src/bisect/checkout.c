#include "bisect/checkout.h"

#include "base/array.h"
#include "base/span.h"
#include "bisect/git.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOME_FILE "home"
#define HEAD_GROUP "head"

static char *own_path(const struct checkout *checkout, const char *name)
{
    return g_build_filename(checkout->folder, name, NULL);
}

static char *home_text(const struct checkout *checkout, const char *key)
{
    return g_key_file_get_string(checkout->home, HEAD_GROUP, key, NULL);
}

/* NULL for a detached HEAD. */
static char *current_branch(void)
{
    g_autofree char *name = git(NULL, "symbolic-ref", "--quiet", "HEAD", NULL);
    struct span rest = span_of(name ? name : "");
    return span_strip_prefix(&rest, "refs/heads/") ? span_dup(rest) : NULL;
}

static bool has_submodules(const struct checkout *checkout)
{
    g_autofree char *path = g_build_filename(checkout->top, ".gitmodules", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Updating a submodule detaches its HEAD, so each one's branch is noted as "BRANCH FOLDER". */
static bool note_submodule_branches(struct checkout *checkout, GError **error)
{
    if (!has_submodules(checkout)) {
        return true;
    }
    g_autofree char *lines =
        git(error, "-C", checkout->top, "submodule", "--quiet", "foreach", "--recursive",
            "if branch=$(git symbolic-ref -q --short HEAD); then "
            "printf '%s %s\\n' \"$branch\" \"$displaypath\"; fi",
            NULL);
    if (lines) {
        g_key_file_set_string(checkout->home, HEAD_GROUP, "submodules", lines);
    }
    return lines != NULL;
}

static bool restore_submodule_branches(const struct checkout *checkout, GError **error)
{
    g_autofree char *text = home_text(checkout, "submodules");
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, " ", 2);
        if (g_strv_length(parts) == 2 &&
            !git_do(error, "-C", checkout->top, "-C", parts[1], "switch", "--quiet", "--no-guess",
                    "--", parts[0], NULL)) {
            return false;
        }
    }
    return true;
}

/* Notes both ends of a move before it is made: after a kill, HEAD is at one of them. */
static bool note_move(struct checkout *checkout, const char *commit, GError **error)
{
    g_autofree char *head = git(error, "rev-parse", "HEAD", NULL);
    if (!head) {
        return false;
    }
    if (!checkout->home) {
        g_autofree char *branch = current_branch();
        checkout->home = g_key_file_new();
        g_key_file_set_string(checkout->home, HEAD_GROUP, "commit", head);
        g_key_file_set_string(checkout->home, HEAD_GROUP, "branch", branch ? branch : "");
        if (!note_submodule_branches(checkout, error)) {
            g_clear_pointer(&checkout->home, g_key_file_unref);
            return false;
        }
    }
    g_key_file_set_string(checkout->home, HEAD_GROUP, "from", head);
    g_key_file_set_string(checkout->home, HEAD_GROUP, "to", commit);
    g_autofree char *path = own_path(checkout, HOME_FILE);
    g_autofree char *text = g_key_file_to_data(checkout->home, NULL, NULL);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

static bool forget_home(struct checkout *checkout, GError **error)
{
    g_autofree char *path = own_path(checkout, HOME_FILE);
    g_clear_pointer(&checkout->home, g_key_file_unref);
    return unlink(path) == 0 || errno == ENOENT || FAIL_ERRNO(error, path);
}

/* A new path for something that is taken out of the work tree. */
static char *place_aside(const struct checkout *checkout, const char *name, GError **error)
{
    g_autofree char *folder = own_path(checkout, "set-aside");
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        (void)FAIL_ERRNO(error, folder);
        return NULL;
    }
    for (unsigned number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("%s/%u-%s", folder, number, name);
        struct stat status;
        if (lstat(path, &status) != 0) {
            return g_steal_pointer(&path);
        }
    }
}

static void warn_of_set_aside(struct checkout *checkout, const char *what)
{
    char *warning = g_strdup_printf("%s; they were moved to %s/set-aside", what, checkout->folder);
    if (g_ptr_array_find_with_equal_func(checkout->warnings, warning, g_str_equal, NULL)) {
        g_free(warning);
    } else {
        g_ptr_array_add(checkout->warnings, warning);
    }
}

/* The first changed file, which is empty if there is none. `submodules` says which to ignore. */
static char *find_change(const struct checkout *checkout, const char *submodules, GError **error)
{
    g_autofree char *option = g_strconcat("--ignore-submodules=", submodules, NULL);
    g_autofree char *status = git(error, "-C", checkout->top, "status", "--porcelain", "-z",
                                  "--untracked-files=no", option, NULL);
    return status ? span_dup(span_drop(span_of(status), strlen("XY "))) : NULL;
}

/* The changes are a build's as a rule, but may be the user's, made while it ran. */
bool checkout_set_changes_aside(struct checkout *checkout, GError **error)
{
    g_autofree char *changed = find_change(checkout, "all", error);
    if (!changed || !*changed) {
        return changed != NULL;
    }
    g_autofree char *patch = place_aside(checkout, "changes.patch", error);
    if (!patch) {
        return false;
    }
    g_autofree char *output = g_strconcat("--output=", patch, NULL);
    warn_of_set_aside(checkout, "changes to tracked files appeared during the bisection");
    /* Undoing the patch, unlike `reset --hard`, touches nothing that the patch does not hold. */
    return git_do(error, "-C", checkout->top, "diff-index", "--patch", "--binary",
                  "--ignore-submodules=all", output, "HEAD", "--", NULL) &&
           git_do(error, "-C", checkout->top, "apply", "--reverse", "--whitespace=nowarn", patch,
                  NULL) &&
           git_do(error, "-C", checkout->top, "reset", "--quiet", NULL);
}

/*
 * An older commit's build may generate a file that is tracked at home, and git would refuse to
 * overwrite it. It cannot be one that the user had, since at first that path held the tracked file.
 */
static bool set_generated_files_aside(struct checkout *checkout, GError **error)
{
    g_autofree char *home = home_text(checkout, "commit");
    g_autofree char *added =
        git(error, "-C", checkout->top, "-c", "core.quotePath=false", "diff-tree", "-r",
            "--name-only", "--diff-filter=A", "HEAD", home, "--", NULL);
    if (!added) {
        return false;
    }
    g_auto(GStrv) names = g_strsplit(added, "\n", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(checkout->top, *name, NULL);
        struct stat status;
        if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
            git_do(NULL, "-C", checkout->top, "ls-files", "--error-unmatch", "--", *name, NULL)) {
            continue;
        }
        g_autofree char *base = g_path_get_basename(path);
        g_autofree char *aside = place_aside(checkout, base, error);
        if (!aside || (rename(path, aside) != 0 && !FAIL_ERRNO(error, path))) {
            return false;
        }
        warn_of_set_aside(checkout, "builds made files that other commits track");
    }
    return true;
}

/* git runs in the current folder here, since it then keeps that folder even where it is empty. */
static bool move(struct checkout *checkout, const char *commit, const char *branch, GError **error)
{
    return note_move(checkout, commit, error) && checkout_set_changes_aside(checkout, error) &&
           set_generated_files_aside(checkout, error) &&
           git_do(error, "switch", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules",
                  branch ? "--no-guess" : "--detach", "--", branch ? branch : commit, NULL) &&
           (!has_submodules(checkout) || git_do(error, "-C", checkout->top, "submodule", "--quiet",
                                                "update", "--checkout", "--recursive", NULL));
}

bool checkout_visit(struct checkout *checkout, const char *commit, GError **error)
{
    return move(checkout, commit, NULL, error);
}

bool checkout_return(struct checkout *checkout, GError **error)
{
    if (!checkout->home) {
        return true;
    }
    g_autofree char *commit = home_text(checkout, "commit");
    g_autofree char *branch = home_text(checkout, "branch");
    if (!move(checkout, commit, *branch ? branch : NULL, error) ||
        !restore_submodule_branches(checkout, error)) {
        g_prefix_error(error, "cannot check out %s again: ", *branch ? branch : commit);
        return false;
    }
    return forget_home(checkout, error);
}

static bool check_unchanged(const struct checkout *checkout, const char *submodules, GError **error)
{
    g_autofree char *changed = find_change(checkout, submodules, error);
    if (!changed || !*changed) {
        return changed != NULL;
    }
    return FAIL(error, ERROR_USAGE,
                "%s has changes that are not committed; commit or stash them, since bisecting "
                "checks out other commits%s",
                changed,
                checkout->home ? ". A bisection was killed here, and the same command then goes "
                                 "back to your branch"
                               : "");
}

/* If the user has moved or committed since the kill, then where they are now is their home. */
static bool is_where_it_was_left(const struct checkout *checkout)
{
    g_autofree char *head = git(NULL, "rev-parse", "HEAD", NULL);
    g_autofree char *branch = current_branch();
    g_autofree char *home_branch = home_text(checkout, "branch");
    g_autofree char *home = home_text(checkout, "commit");
    g_autofree char *from = home_text(checkout, "from");
    g_autofree char *to = home_text(checkout, "to");
    if (!head || !home || !home_branch || (branch && strcmp(branch, home_branch) != 0)) {
        return false;
    }
    return g_strcmp0(head, from) == 0 || g_strcmp0(head, to) == 0;
}

static bool recover(struct checkout *checkout, GError **error)
{
    g_autofree char *path = own_path(checkout, HOME_FILE);
    checkout->home = g_key_file_new();
    if (!g_key_file_load_from_file(checkout->home, path, G_KEY_FILE_NONE, NULL) ||
        !is_where_it_was_left(checkout)) {
        return forget_home(checkout, error);
    }
    /* A kill may have come between the checkout and that of the submodules. */
    return check_unchanged(checkout, "all", error) && checkout_return(checkout, error);
}

/* During a merge or the like, git would refuse each checkout, and every commit would be skipped. */
static bool check_nothing_in_progress(const char *git_folder, GError **error)
{
    static const char *const marks[] = {"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD",
                                        "rebase-merge", "rebase-apply"};
    TABLE_EACH(const char *const, mark, marks) {
        g_autofree char *path = g_build_filename(git_folder, *mark, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return FAIL(error, ERROR_USAGE,
                        "a merge, rebase, revert or cherry-pick is in progress; finish it first");
        }
    }
    return true;
}

/* No child inherits a lock of this kind, so a kill frees it at once. */
static bool take_lock(struct checkout *checkout, GError **error)
{
    g_autofree char *path = own_path(checkout, "lock");
    if (g_mkdir_with_parents(checkout->folder, 0777) != 0) {
        return FAIL_ERRNO(error, checkout->folder);
    }
    checkout->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (checkout->lock < 0) {
        return FAIL_ERRNO(error, path);
    }
    if (lockf(checkout->lock, F_TLOCK, 0) == 0) {
        return true;
    }
    return errno == EACCES || errno == EAGAIN
               ? FAIL(error, ERROR_USAGE, "another 'ctsdiff bisect' is using this checkout")
               : FAIL_ERRNO(error, path);
}

bool checkout_open(struct checkout *checkout, GError **error)
{
    *checkout = (struct checkout){.lock = -1, .warnings = g_ptr_array_new_with_free_func(g_free)};
    checkout->top = git(error, "rev-parse", "--show-toplevel", NULL);
    g_autofree char *git_folder =
        checkout->top ? git(error, "rev-parse", "--absolute-git-dir", NULL) : NULL;
    if (!git_folder) {
        g_prefix_error(error, "'bisect' runs in the driver's checkout; ");
        return false;
    }
    checkout->folder = g_build_filename(git_folder, "ctsdiff-bisect", NULL);
    return take_lock(checkout, error) && check_nothing_in_progress(git_folder, error) &&
           recover(checkout, error) && check_unchanged(checkout, "untracked", error);
}

void checkout_close(struct checkout *checkout)
{
    if (checkout->lock >= 0) {
        (void)close(checkout->lock);
    }
    g_clear_pointer(&checkout->home, g_key_file_unref);
    g_ptr_array_unref(checkout->warnings);
    g_free(checkout->folder);
    g_free(checkout->top);
}
