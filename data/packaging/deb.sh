#!/bin/sh
# Usage: deb.sh BUILD VERSION
# Packs what `make deb` has installed under BUILD/deb/debian/ctsdiff, where dpkg's tools expect it.
set -eu
umask 022

build=$1
version=$2

if [ -z "${DEB_MAINTAINER:-}" ]; then
    if ! name=$(git config user.name) || ! email=$(git config user.email); then
        echo "The package needs a maintainer: make deb DEB_MAINTAINER='Name <address>'" >&2
        exit 1
    fi
    DEB_MAINTAINER="$name <$email>"
fi

root=debian/ctsdiff
install -D -m 644 LICENSE "$build/deb/$root/usr/share/doc/ctsdiff/copyright"
cd "$build/deb"

library=$(find $root -name "libctsdiff.so.$version")
strip --strip-unneeded $root/usr/bin/ctsdiff "$library"
gzip -9n $root/usr/share/man/man*/*

mkdir $root/DEBIAN
echo "libctsdiff ${version%%.*} ctsdiff (>= $version)" >$root/DEBIAN/shlibs
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
(cd $root && find usr -type f | LC_ALL=C sort | xargs md5sum >DEBIAN/md5sums)

echo 'Source: ctsdiff' >debian/control # dpkg-shlibdeps runs only beside one
depends=$(dpkg-shlibdeps -O $root/usr/bin/ctsdiff "$library")
architecture=$(dpkg-architecture -qDEB_HOST_ARCH)

cat >$root/DEBIAN/control <<CONTROL
Package: ctsdiff
Version: $version
Architecture: $architecture
Maintainer: $DEB_MAINTAINER
Installed-Size: $(du -sk --apparent-size $root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Section: devel
Priority: optional
Description: compare runs of the OpenCL conformance tests
 ctsdiff reads Khronos OpenCL CTS logs into mismatch records, compares runs
 with stored baselines and writes reports. This package holds the command,
 the shared library and its header.
CONTROL

package=ctsdiff_${version}_$architecture.deb
dpkg-deb --root-owner-group --build $root "../$package" >/dev/null
echo "$build/$package"
