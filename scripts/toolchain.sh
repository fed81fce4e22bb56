# shellcheck shell=sh
# Finds what the build needs. Sourced by ./behest and ./test.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/behest

fail() {
  echo "behest: $1" >&2
  exit 1
}

is_jdk_25() {
  [ -x "$1/bin/javac" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release"
}

# conda_install NAME SPEC... puts the packages under $cache/NAME, if anything here can.
conda_install() {
  name=$1
  shift
  installer=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  echo "behest: Installing $name from conda-forge into $cache/$name. This happens once." >&2
  mkdir -p "$cache"
  rm -rf "${cache:?}/$name"
  "$installer" create --yes --prefix "$cache/$name" --override-channels --channel conda-forge "$@" \
    >"$cache/$name.log" 2>&1 || fail "Installing $name failed. See $cache/$name.log."
}

find_jdk() {
  on_path=$(command -v javac) && on_path=$(readlink -f "$on_path") || on_path=''
  for candidate in "${JAVA_HOME-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/*/Contents/Home \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* "$cache/jdk/lib/jvm"; do
    if is_jdk_25 "$candidate"; then
      export JAVA_HOME="$candidate"
      return 0
    fi
  done
  return 1
}

need_jdk() {
  find_jdk || { conda_install jdk 'openjdk=25' && find_jdk; } ||
    fail 'Install JDK 25 and point JAVA_HOME at it, or install micromamba and it will be fetched.'
}

# Sets $maven.
need_maven() {
  if ! maven=$(command -v mvn); then
    maven=$cache/maven/bin/mvn
    [ -x "$maven" ] || conda_install maven --no-deps 'maven=3' ||
      fail 'Install Maven 3.8 or later, or install micromamba and it will be fetched.'
  fi
  # Maven's own libraries would warn on JDK 25, and a build is too short for the full JIT to pay.
  MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED ${MAVEN_OPTS-}"
  export MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS"
}
