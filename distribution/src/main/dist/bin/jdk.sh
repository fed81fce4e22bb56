# shellcheck shell=sh
# Finds a JDK 25 or later.

cache=${XDG_CACHE_HOME:-${HOME-}/.cache}/behest

# find_jdk TOOL sets JAVA_HOME to the first one that has bin/TOOL.
find_jdk() {
  has_tool "${JAVA_HOME-}" "$1" && return 0
  on_path=$(command -v "$1") && on_path=$(readlink -f "$on_path") || on_path=''
  for candidate in "${on_path%/bin/*}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/*/Contents/Home \
    "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* "$cache/jdk/lib/jvm"; do
    has_tool "$candidate" "$1" && return 0
  done
  return 1
}

has_tool() {
  [ -x "$1/bin/$2" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release" && export JAVA_HOME="$1"
}
