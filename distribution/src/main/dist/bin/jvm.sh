# shellcheck shell=sh disable=SC2154
# Picks the JDK for $dist, and names the ahead-of-time cache of the two.

# shellcheck source=distribution/src/main/dist/bin/jdk.sh
. "$dist/bin/jdk.sh"
if ! has_tool "${JAVA_HOME-}" java && ! find_jdk javac && ! find_jdk java; then
  echo 'behest: No JDK 25 or later was found. Install one, and point JAVA_HOME at it or put its bin on the PATH.' >&2
  exit 1
fi

aot_cache=$dist/$(cksum <"$JAVA_HOME/release" | cut -d ' ' -f 1).aot

# The JVM does not notice every change to the jars, and would run their old classes.
has_aot_cache() {
  [ -f "$aot_cache" ] && [ -z "$(find "$dist/lib" -newer "$aot_cache")" ]
}
