#!/bin/bash
# Installs the last commit from a tarball, a clone and a Debian package into temporary folders, and
# uses each from an unrelated folder. Nothing outside the temporary folder changes.
# shellcheck source=tests/install/common.sh
. tests/install/common.sh

# The calling make's variables must not steer these builds. Optimising would only cost time.
make_in() {
    env -i PATH="$PATH" HOME="$scratch" make -s -j"$(nproc)" -C "$1" CC="${CC:-cc}" CFLAGS=-O0 \
        "${@:2}" >/dev/null
}

files_in() {
    (cd "$1" && find . ! -type d | sort)
}

# regresses COMMAND...: it exits with 1 and names the samples' regression.
regresses() {
    local status=0
    "$@" >out 2>err || status=$?
    [[ $status == 1 ]] || fail "$* exited with $status: $(cat err)"
    grep -q 'computeinfo/computeinfo' out || fail "$* printed: $(cat out)"
}

# try_installed NAME PREFIX LIBDIR
try_installed() (
    local program=$2/bin/ctsdiff flags
    cd "$(mktemp -d -p "$scratch")"
    regresses "$program" diff "$old_sample" "$new_sample"
    "$program" baseline save pocl@6.0 "$old_sample" >out 2>err || fail "$1: $(cat err)"
    regresses "$program" diff pocl@latest "$new_sample"
    "$program" diff pocl@latest "$old_sample" >out 2>err || fail "$1: a run differs from itself"
    man -M "$2/share/man" -w ctsdiff ctsdiff-formats >/dev/null

    export PKG_CONFIG_LIBDIR=$3/pkgconfig
    same "$1: the version" "$("$program" --version)" "ctsdiff $(pkg-config --modversion ctsdiff)"
    flags=$(pkg-config --cflags --libs ctsdiff)
    # xargs undoes pkg-config's escapes, as the shell of a make recipe would.
    xargs "${CC:-cc}" -std=c99 -Wall -Wextra -Wpedantic -Werror "$root/docs/examples/gate.c" \
        -o gate <<<"$flags"
    xargs c++ -Wall -Wextra -Wpedantic -Werror -x c++ "$root/docs/examples/gate.c" \
        -o gate++ <<<"$flags"
    LD_LIBRARY_PATH=$3 regresses ./gate++ "$old_sample" "$new_sample"
    LD_LIBRARY_PATH=$3 regresses ./gate pocl@latest "$new_sample"
    grep -q CL_DEVICE_HALF_FP_CONFIG out || fail "$1: the example printed: $(cat out)"
    echo "$1: the program and the library work"
)

git clone -q "file://$root" clone 2>err || fail "$(cat err)"
make_in clone dist
mkdir tarball
tar -xzf clone/build/ctsdiff-*.tar.gz --strip-components=1 -C tarball
diff -r -x .git -x build clone tarball || fail 'the tarball differs from the clone'

make_in tarball install PREFIX="$scratch/from tarball"
# The sources are the same, so one compilation serves both.
cp -a tarball/build clone/
make_in clone install PREFIX="$scratch/from-clone"
make_in clone install PREFIX=/opt/ctsdiff DESTDIR="$scratch/staged"
make_in clone deb DEB_MAINTAINER='Install test <root@localhost>'
dpkg-deb -R clone/build/ctsdiff_*.deb from-deb

# An installed copy must need nothing from where it was built.
mv clone clone.away
mv tarball tarball.away
try_installed tarball "$scratch/from tarball" "$scratch/from tarball/lib"
try_installed clone "$scratch/from-clone" "$scratch/from-clone/lib"
PKG_CONFIG_SYSROOT_DIR=$scratch/from-deb try_installed package "$scratch/from-deb/usr" \
    "$scratch/from-deb/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)"

for library in libc6 libcsv libglib libjansson libarchive libicu; do
    grep -q "^Depends:.* $library" from-deb/DEBIAN/control || fail "the package lacks $library"
done
for completion in bash-completion/completions/ctsdiff zsh/vendor-completions/_ctsdiff; do
    [[ -s from-deb/usr/share/$completion ]] || fail "the package lacks $completion"
done
same 'what DESTDIR holds' "$(files_in from-clone)" "$(files_in staged/opt/ctsdiff)"
if grep -F "$scratch" staged/opt/ctsdiff/lib/pkgconfig/ctsdiff.pc; then
    fail 'DESTDIR is in the pkg-config file'
fi

make_in tarball.away uninstall PREFIX="$scratch/from tarball"
make_in clone.away uninstall PREFIX="$scratch/from-clone"
make_in clone.away uninstall PREFIX=/opt/ctsdiff DESTDIR="$scratch/staged"
left=$(find 'from tarball' from-clone staged ! -type d)
[[ ! $left ]] || fail "uninstall left $left"
echo 'uninstall: no file is left'
