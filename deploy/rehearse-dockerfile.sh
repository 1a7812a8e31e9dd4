#!/bin/bash
# Carries out the Dockerfile's steps in clean Debian roots, for a machine with no container engine.
# Then it runs the result as the image would, and asks for a height and a picture. It needs root
# and debootstrap. Usage: deploy/rehearse-dockerfile.sh NEW_FOLDER [DEBIAN_MIRROR]
set -euo pipefail
work=$(realpath "$1")
cd "$(dirname "$0")/.."
mkdir "$work"
debootstrap --variant=minbase bookworm "$work/base" "${@:2}" >/dev/null

root='' folder=/ user=0:0 stage=0 health=false entry=false
variables=(PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin)

inside() {
    chroot --userspec="$user" "$root" env -i -C "$folder" "${variables[@]}" "$@" </dev/null
}

copy() {
    local from=. to=${*: -1}
    [[ $1 == --from=* ]] && from=$work/stage1 && shift
    [[ $to == /* ]] || to=$folder/$to
    mkdir -p "$root/$to"
    if [ "$1" = . ]; then
        tar --anchored -X <(sed 's|^|./|' .dockerignore) -c . | tar -C "$root/$to" -x
    elif [ -d "$from/$1" ]; then
        cp -r "$from/$1/." "$root/$to"
    else
        cp "$from/$1" "$root/$to"
    fi
}

# shellcheck disable=SC2162,SC2086 # read joins continued lines, and arguments split into words
while read instruction arguments; do
    case $instruction in
    FROM) root=$work/stage$((++stage)) folder=/ && cp -a "$work/base" "$root" ;;
    WORKDIR) folder=$arguments && mkdir -p "$root$folder" ;;
    COPY) copy $arguments ;;
    RUN) inside sh -c "$arguments" ;;
    USER) user=$arguments ;;
    ENV) for variable in $arguments; do variables+=("$variable"); done ;;
    HEALTHCHECK) health=${arguments#*CMD } ;;
    ENTRYPOINT) entry=$(tr -d '[]",' <<<"$arguments") ;;
    '' | '#'* | VOLUME | EXPOSE) ;;
    *) echo "cannot rehearse $instruction" && exit 1 ;;
    esac
done <Dockerfile

variables+=(OCEAND_LISTEN=127.0.0.1:18080)
chroot --userspec="$user" "$root" env -i "${variables[@]}" "$entry" &
trap 'kill $!' EXIT
for _ in {1..30}; do
    inside sh -c "$health" && break
    sleep 1
done
inside curl -fsS 'http://127.0.0.1:18080/v1/seas/default/sample?x=0&z=0'
inside curl -fsS http://127.0.0.1:18080/v1/seas/island/preview.png >"$work/preview.png"
echo "It works, in $(du -sh "$root" | cut -f1). The picture is $work/preview.png"
