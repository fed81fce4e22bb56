# shellcheck shell=sh disable=SC2154
# Finds what the build needs. Sourced by ./behest and ./test.

# shellcheck source=distribution/src/main/dist/bin/jdk.sh
. "$root/distribution/src/main/dist/bin/jdk.sh"

fail() {
  echo "behest: $1" >&2
  exit 1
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

need_jdk() {
  find_jdk javac || { conda_install jdk 'openjdk=25' && find_jdk javac; } ||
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
