#!/bin/sh
# Writes the passwords that docker-compose.yml needs to .env, or to the file named.
set -eu
file=${1:-$(dirname "$0")/../.env}
if [ -e "$file" ]; then
  echo "$file exists, and the database may depend on its password. Move it away to start afresh." >&2
  exit 1
fi

umask 077
for name in REPERTOIRE_BOOTSTRAP_KEY POSTGRES_PASSWORD REDIS_PASSWORD QDRANT_API_KEY NATS_INGEST_PASSWORD \
  NATS_SCANNER_PASSWORD NATS_COMPILER_PASSWORD NATS_SELECTOR_PASSWORD NATS_EXPORT_PASSWORD; do
  echo "$name=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
done >"$file"
