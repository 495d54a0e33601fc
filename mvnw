#!/usr/bin/env bash
# Runs the installed Maven if it is 3.8.7 or newer, else a pinned release that it fetches once.
set -euo pipefail

version=3.9.11
sha512=bcfe4fe305c962ace56ac7b5fc7a08b87d5abd8b7e89027ab251069faebee516b0ded8961445d6d91ec1985dfe30f8153268843c89aa392733d1a3ec956c9978
url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz
cache=${XDG_CACHE_HOME:-$HOME/.cache}/opencli
pinned=$cache/apache-maven-$version

if [[ $(mvn --batch-mode --version 2>/dev/null) =~ Maven\ ([0-9]+)\.([0-9]+)\.([0-9]+) ]] &&
  ((BASH_REMATCH[1] * 10000 + BASH_REMATCH[2] * 100 + BASH_REMATCH[3] >= 30807)); then
  exec mvn "$@"
fi

if [[ ! -d $pinned ]]; then
  echo "Maven 3.8.7 or newer is not installed. Fetching $version into $cache." >&2
  mkdir -p "$cache"
  draft=$(mktemp -d "$cache/draft.XXXXXX")
  trap 'rm -rf "$draft"' EXIT
  curl --fail --silent --show-error --location --output "$draft/maven.tar.gz" "$url"
  actual=$(sha512sum "$draft/maven.tar.gz" 2>/dev/null || shasum -a 512 "$draft/maven.tar.gz")
  if [[ ${actual%% *} != "$sha512" ]]; then
    echo "The download from $url does not match its checksum." >&2
    exit 1
  fi
  tar -xzf "$draft/maven.tar.gz" -C "$draft"
  mv "$draft/apache-maven-$version" "$cache"
  rm -rf "$draft"
fi
exec "$pinned/bin/mvn" "$@"
