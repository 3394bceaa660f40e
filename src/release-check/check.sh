#!/bin/sh
# Tries the release as its users get it, outside the checkout. Run it after `mvn package`.
# Usage: src/release-check/check.sh [FOLDER THAT HOLDS THE BUILD]
# It installs the library's jar in the local Maven repository.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
target=$(cd "${1:-$root/target}" && pwd)
version=$(sed -n 's/^version=//p' "$target/maven-archiver/pom.properties")
release=$target/tenon-$version
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset TENON_CLASSPATH
export XDG_CACHE_HOME="$work/cache"

fail() {
  echo "release check failed: $*" >&2
  exit 1
}

holds() {
  jar tf "$1" | grep -q "$2"
}

holds "$release-windows-amd64.zip" bin/tenon.cmd || fail "the zip has no launcher for Windows"
holds "$release-sources.jar" dev/tenon/Tenon.java || fail "no sources"
holds "$release-javadoc.jar" dev/tenon/Tenon.html || fail "no Javadoc"

mkdir "$work/un packed" "$work/job"
case $(uname -s)-$(uname -m) in
  Darwin-*) platform=macos-arm64 ;;
  *-aarch64) platform=linux-arm64 ;;
  *) platform=linux-amd64 ;;
esac
tar -xzf "$release-$platform.tar.gz" -C "$work/un packed"
home="$work/un packed/tenon-$version"
ln -s "$home/bin/tenon" "$work/tenon"
cd "$work/job"
[ "$(../tenon --version)" = "tenon $version" ] || fail "wrong version"
grep -q -e --keep-function "$home/completion/tenon.bash" || fail "no completion script"

printf 'id,name\n1,a\n2,b\n' >left.csv
printf 'id,size\n2,007\n3,1.10\n' >right.csv
TENON_JAVA_OPTS=-Xmx256m ../tenon join left.csv right.csv --on id --out ports --save job.join.yaml >/dev/null
for expected in out0:1,a out1:2,b,2,007 out2:3,1.10; do
  [ "$(sed 1d "ports/${expected%:*}.csv" | tr -d '\r')" = "${expected#*:}" ] || fail "wrong rows in ${expected%:*}"
done
../tenon compile job.join.yaml --to snowflake --port out1 | grep -q JOIN || fail "compile"

(cd "$work" && jar xf "$release-compiler.zip")
small="$work/tenon-$version/bin/tenon"
echo 'SELECT a.k, nvl(b.n, 0) AS n FROM a LEFT JOIN b ON a.k = b.k' >model.sql
sh "$small" compile model.sql --from snowflake --to postgres --json | grep -q COALESCE || fail "the small archive"
sh "$small" join left.csv right.csv --on id 2>&1 | grep -q 'archive for your platform' || fail "the small archive's advice"

cp -R "$root/src/release-check/consumer" "$work"
cd "$work/consumer"
mvn -B -q org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file \
  -Dtenon.version="$version" -Dfile="$release.jar" -DpomFile="$root/pom.xml"
mvn -B -q -Dtenon.version="$version" compile dependency:build-classpath -Dmdep.outputFile=classpath
! tr : '\n' <classpath | sed 's|.*/||' | grep -E 'duckdb|spark|javalin|jetty|picocli' ||
  fail "a program that only compiles gets the jars above"
java -cp "target/classes:$(cat classpath)" Consumer >printed
grep -q SELECT printed && grep -qx simple printed || fail "the library printed: $(cat printed)"

java -verbose:class -cp "$(cat classpath)" "$home/examples/JoinStep.java" >loaded
grep -q 'same spec: true' loaded || fail "JoinStep did not run"
! grep -E ' org\.(apache\.calcite|jooq)\.' loaded || fail "a program that only compiles loads the classes above"

# Usage: example FOLDER LINE...
example() {
  cd "$home/examples/$1"
  shift
  mvn -B -q -Dtenon.version="$version" compile exec:java >printed
  for line; do
    grep -q "$line" printed || fail "$PWD printed: $(cat printed)"
  done
}
example calcite 'out0 has id 2' 'out1 has id 1' 'out2 has id 8' 'COUNT(\*) AS lost'
example jooq 'order 3 has no active customer' 'the rest come to 14.75'

echo "release check passed"
