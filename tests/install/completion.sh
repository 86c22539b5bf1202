#!/bin/bash
# Types into real, interactive shells, and checks the arguments that the completed lines pass on.
# shellcheck disable=SC2016  # the dollars in these names are meant to stay as they are
# shellcheck source=tests/install/common.sh
. tests/install/common.sh

TAB=$'\t'
ALL=$'\cXa' # inserts every match
odd_names=('odd$(touch ran)@`touch ran`' "quo'te\"; touch ran; !x \\@*" 'colon:a=b@é  [1]')

mkdir -p work/logs home functions
touch 'work/my run.log' work/pocl.log
cp "$root/data/packaging/completion.zsh" functions/_ctsdiff
save() {
    ctsdiff baseline save "$1" "$old_sample/vectors.log" --baselines "$2" >/dev/null
}
for name in pocl@6.0 'NEO 22.34@release/25.1' "${odd_names[@]}"; do
    save "$name" work/baselines
done
save mesa@24 'home/other store'

cat >home/record <<'RC'
record() { printf '%s\n' "${@:2}" >"../$1"; }
RC
cat >home/bashrc <<RC
. ~/record
. '$root/data/packaging/completion.bash'
bind '"\C-xa": insert-completions'
RC
cat >home/.zshrc <<'RC'
. ~/record
fpath=(../functions $fpath)
autoload -U compinit && compinit -u -D
bindkey -e
zle -C all-matches complete-word _generic
bindkey '^Xa' all-matches
zstyle ':completion:all-matches:*' completer _all_matches _complete
zstyle ':completion:all-matches:*' insert true
RC

# expect KEYS ARGUMENT...: typing "ctsdiff KEYS" gives these arguments, in any order.
keys=() expected=()
expect() {
    keys+=("$1")
    expected+=("$(printf '%s\n' "${@:2}" | sort)")
}

# shellcheck disable=SC2046,SC2086  # these lists are meant to be split
{
    for command in "${commands[@]}"; do
        expect "$command --$ALL" $command $(options_of "$command")
    done
    for command in parse diff history matrix check reproduce bisect; do
        expect "$command --format $ALL" $command --format $(formats_of $command)
    done
    for change in $(changes); do
        expect "diff --fail-on ${change%?}$TAB" diff --fail-on "$change"
    done
}
expect "hi$TAB" history
expect "ba${TAB}rem$TAB" baseline remove
expect "parse --format=mark$TAB" parse --format=markdown
expect "parse --table pat$TAB" parse --table patterns
expect "diff --fail-on=lost,wor$TAB" diff --fail-on=lost,worse
expect "parse my$TAB" parse 'my run.log'
expect "parse -o my$TAB" parse -o 'my run.log'
expect "diff --baselines lo${TAB}x" diff --baselines logs/x
expect "diff poc$ALL" diff pocl@6.0 pocl@latest pocl.log
expect "diff pocl@l$TAB" diff pocl@latest
expect "diff NEO\\ 22.34@r$TAB" diff 'NEO 22.34@release/25.1'
expect "diff NE${TAB}r$TAB" diff 'NEO 22.34@release/25.1'
expect "history --format csv NE$TAB" history --format csv 'NEO 22.34'
expect "baseline save poc${TAB}7" baseline save pocl@7
expect "baseline list --baselines ~/other\\ store m$TAB" \
    baseline list --baselines "$scratch/home/other store" mesa
expect "history --baselines='../home/other store' m$TAB" \
    history '--baselines=../home/other store' mesa
expect "history --baselines '\$(touch ran)' m$TAB" history --baselines '$(touch ran)' m
for name in 'NEO 22.34@release/25.1' "${odd_names[@]}"; do
    for quote in '' "'" '"'; do
        expect "baseline remove $quote${name:0:3}$TAB" baseline remove "$name"
    done
done
expect "diff odd$TAB${TAB}la$TAB" diff 'odd$(touch ran)@latest'

# Each completed line is run with `record` in place of ctsdiff.
try_shell() {
    local name=$1 index
    for index in "${!keys[@]}"; do
        printf 'ctsdiff %s\001\033drecord %s\n' "${keys[index]}" "$name.$index"
    done >typed
    echo exit >>typed
    (cd work && HOME=$scratch/home ZDOTDIR=$scratch/home INPUTRC=/dev/null TERM=vt100 SHELL=/bin/sh \
        timeout 300 script -qec "$2" /dev/null <../typed >../screen) || fail "$name: $(tail screen)"
    [[ ! -e work/ran ]] || fail "$name ran a name as code"
    for index in "${!keys[@]}"; do
        same "$name: ctsdiff ${keys[index]@Q}" "${expected[index]}" "$(sort "$name.$index")"
    done
    echo "$name completion: ${#keys[@]} lines are right"
}

try_shell bash 'bash --rcfile ~/bashrc -i'
try_shell zsh 'zsh -d -i'
