#!/bin/sh
# Packs what `make install` left in WORK/debian/oceand. Usage: build-deb.sh WORK VERSION OUTPUT
set -eu
umask 022
lists=$(realpath "$(dirname "$0")/packages")
version=$2
output=$(realpath "$3")
cd "$1"
root=debian/oceand
library=$(find $root -name 'liboceand-client.so.*')

strip --strip-unneeded $root/usr/bin/oceand "$library"
gzip -9n $root/usr/share/man/man1/oceand.1

# dpkg-shlibdeps insists on the layout of a source package.
mkdir -p $root/DEBIAN
printf 'Source: oceand\n' >debian/control
depends=$(dpkg-shlibdeps -O $root/usr/bin/oceand "$library" | sed 's/^shlibs:Depends=//')
recommends=$(sed '/^#/d; /^$/d' "$lists/run" | paste -sd, - | sed 's/,/, /g')

echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
cat >$root/DEBIAN/control <<CONTROL
Package: oceand
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk $root/usr | cut -f1)
Depends: $depends
Recommends: $recommends
Section: games
Priority: optional
Description: ocean service for multiplayer games
 Computes one sea that a game server and all of its players agree on, and serves
 heights, buoyancy, tiles, streams and previews over HTTP. Includes the C client.
CONTROL
dpkg-deb --root-owner-group -Zgzip --build $root "$output"
