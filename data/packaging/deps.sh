#!/bin/sh
# Installs what building and testing need and is missing, on Debian and Ubuntu; elsewhere, names it.
set -eu

CC=${CC:-cc}
PKG_CONFIG=${PKG_CONFIG:-pkg-config}
missing=

need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

has_header() {
    # shellcheck disable=SC2086  # CC may be a command with arguments
    echo "#include <$1>" | $CC -E -x c -
}

need build-essential has_header stdio.h
need pkg-config "$PKG_CONFIG" --version
need libcsv-dev has_header csv.h
need libjansson-dev "$PKG_CONFIG" --exists jansson
need check "$PKG_CONFIG" --exists check
need libglib2.0-dev "$PKG_CONFIG" --exists glib-2.0
need libarchive-dev "$PKG_CONFIG" --exists libarchive
need libicu-dev "$PKG_CONFIG" --exists icu-uc
need libxlsxwriter-dev "$PKG_CONFIG" --exists xlsxwriter
need git git --version
need procps command -v ps
need zlib1g-dev "$PKG_CONFIG" --exists zlib
need libzstd-dev "$PKG_CONFIG" --exists libzstd

[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null 2>&1; then
    echo "Install your system's counterparts of these Debian packages:$missing" >&2
    exit 1
fi

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
echo "Installing:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086  # the list is meant to be split
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
