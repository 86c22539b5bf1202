#!/bin/sh
# Usage: create.sh FOLDER
# Makes the git repository in which docs/guide.md plays: a pretend driver, and a CTS for it that
# replays the sample logs.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir "${1:?name a folder that does not exist yet}"
cd "$1"

mkdir cts
add_suite() { # NAME, the sample run in which it passes, the one in which it fails
    cp "$here/replay.sh" "cts/test_$1"
    cp "$here/../runs/$2/$1.log" "cts/test_$1.passing"
    cp "$here/../runs/$3/$1.log" "cts/test_$1.failing"
    echo "$1,test_$1" >>cts/quick.csv
}
add_suite computeinfo pocl-6.0 pocl-7.1
add_suite half pocl-7.1 pocl-7.1-faulty
add_suite select pocl-7.1 pocl-7.1-faulty

git init -q -b main
git config user.name 'Practice'
git config user.email 'practice@example.invalid'
git config commit.gpgsign false
commit() { # SUBJECT, then the tests that it breaks
    subject=$1
    shift
    for test; do
        echo "This test fails." >"faults/$test"
    done
    git add -A
    git commit -q --allow-empty -m "$subject"
}

mkdir faults
echo 'The pretend driver fails each test that has a file here.' >faults/README
printf 'all:\n\t@rm -rf build && cp -R faults build\n' >Makefile
printf '%s\n' /build/ /cts/ /runs/ /bug.md /report.html >.gitignore
commit 'Bring the driver up' roundTrip

git checkout -q -b faster-kernels
commit 'Cache compiled kernels'
commit 'Batch small copies'
commit 'Lower select to a bit mask' select_int_int select_float_uint
commit 'Unroll short loops'
commit 'Reuse command buffers'
commit 'Stop advertising half precision' computeinfo
commit 'Inline built-in functions'
commit 'Tidy the scheduler'
git checkout -q main
