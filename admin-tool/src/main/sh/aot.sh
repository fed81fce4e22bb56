# shellcheck shell=sh disable=SC2154
# Names the ahead-of-time cache for $dist and $JAVA_HOME.

aot_cache=$dist/$(cksum <"$JAVA_HOME/release" | cut -d ' ' -f 1).aot

# The JVM does not notice every change to the jars, and would run their old classes.
has_aot_cache() {
  [ -f "$aot_cache" ] && [ -z "$(find "$dist/lib" -newer "$aot_cache")" ]
}
