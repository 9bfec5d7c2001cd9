#!/usr/bin/env bash
# installed_test.sh BUILD CASE: installs the build into a scratch prefix, moves that, and uses it from there.
set -euxo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
prefix="$scratch/möved here"
examples=$prefix/share/doc/weft/examples

install_components() {
  local component
  for component in "$@"; do "$CMAKE" --install "$build" --prefix "$scratch/first" --component "$component" > /dev/null; done
  mv first "$prefix"
  PATH=$prefix/bin:$PATH
}

holds() { grep -qE -- "$1" <<< "$2"; }
lacks() { ! holds "$@"; }

CommandLine() {
  install_components cli
  lacks "Qt|$build" "$(ldd "$prefix/bin/weft")"
  test ! -e "$prefix/bin/weft-gui"
  test -s "$prefix/share/doc/weft/docs/building.md"
  weft run "$examples/cloth/drape.json" --set duration=0.05 --out drape --frames obj
  holds '"triangles": [1-9]' "$(weft mesh drape/frames/00003.obj --json)"
  # A sweep starts the program again, as its workers.
  weft sweep sieve --over to=1e6,1e7 --out primes
  holds 664579 "$(cat primes/*.csv)"
}

Library() {
  install_components cli dev
  test "$(find "$prefix/include" -type f | wc -l)" = 1
  lacks "$build" "$(find "$prefix" -name '*.cmake' -exec cat {} +)"
  "$CMAKE" -S "$examples/library" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
  "$CMAKE" --build example
  holds 'libweft\.so\.0 ' "$(ldd example/compare_fabrics)"
  # Written for an earlier release.
  mkdir older
  printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(Older CXX)' 'find_package(Weft 0.0.1 REQUIRED)' \
    > older/CMakeLists.txt
  "$CMAKE" -S older -B older/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
  PATH=/nowhere example/compare_fabrics cotton swimsuit > sags
  # A beam's formula, w L^4 / 8 B, gives 80 mm for cotton: more than the 43 mm that are free, so it hangs steeply.
  awk '$1 == "cotton" {found = $3 > 25 && $3 < 45} END {exit !found}' sags
  holds 'did you mean "denim"' "$(example/compare_fabrics dennim 2>&1)"
  rm "$prefix/bin/weft"
  holds 'bin/weft, which is missing' "$(example/compare_fabrics 2>&1)"
}

# What Tab offers at the end of a line, which bash has broken into the other arguments.
offers() {
  bash -c 'source /usr/share/bash-completion/bash_completion
           source "$1/share/bash-completion/completions/$3"
           compopt() { :; }
           COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
           "_${3/-/_}" "$3" "${!#}"
           echo "${COMPREPLY[*]}"' offers "$prefix" "$@"
}

Completion() {
  install_components cli
  touch skirt.obj
  test "$(offers 'weft sie' weft sie)" = sieve
  test "$(offers 'weft mesh sk' weft mesh sk)" = skirt.obj
  test "$(offers 'weft cloth --set dur' weft cloth --set dur)" = duration=
  test "$(offers 'weft cloth --set cloths.0.fabric=de' weft cloth --set cloths.0.fabric = de)" = denim
  test "$(offers 'weft cloth --set cloths.0.mesh=sk' weft cloth --set cloths.0.mesh = sk)" = skirt.obj
}

Window() {
  install_components cli gui
  desktop-file-validate "$prefix/share/applications/weft.desktop"
  update-mime-database "$prefix/share/mime" 2> /dev/null
  holds "$(sed -n 's/^MimeType=\(.*\);/\1/p' "$prefix/share/applications/weft.desktop"):\*.weft" \
    "$(cat "$prefix/share/mime/globs2")"
  rsvg-convert "$prefix/share/icons/hicolor/scalable/apps/weft.svg" > icon.png
  test "$(offers 'weft-gui --scr' weft-gui --scr)" = --screenshot
  # Through a link, and with no weft on the PATH.
  ln -s "$prefix/bin/weft-gui" link
  PATH=${PATH#*:} xvfb-run -n 180 -a ./link "$examples/cloth/drape.json" --set duration=0.05 --screenshot window.png
  test -s window.png
}

Packages() {
  if ! command -v dpkg-shlibdeps || ! command -v file; then exit 77; fi
  "$CPACK" --config "$build/CPackConfig.cmake" -B "$scratch" -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
  local depends
  depends=$(dpkg-deb --field weft_*.deb Depends Recommends)
  holds libtbb "$depends"
  lacks 'qt|libgl|libegl|libx11|cuda|nvidia' "$depends"
  holds '^weft \(= [0-9.]+\)$' "$(dpkg-deb --field libweft-dev_*.deb Depends)"
  if [[ -e $build/bin/weft-gui ]]; then
    depends=$(dpkg-deb --field weft-gui_*.deb Depends)
    for needed in 'weft \(=' libqt6widgets qt6-qpa-plugins; do holds "$needed" "$depends"; done
  fi
  dpkg-deb --extract weft_*.deb unpacked
  holds '"count": "?78498' "$(unpacked/usr/bin/weft sieve --to 1e6 --json)"
}

"$2"
