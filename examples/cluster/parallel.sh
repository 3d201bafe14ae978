#!/bin/sh
# Runs a sweep in shards with GNU parallel, and joins them into FOLDER/all.csv.
#
#   parallel.sh SHARDS FOLDER SCENARIO [OPTIONS OF `shoal sweep`]...
#
# For several machines that share this folder, set PARALLEL='--sshloginfile hosts --workdir .'.
# After an interruption, the same command does only the runs that are missing.
set -eu
shards=${1:?the number of shards} folder=${2:?a folder for the results}
shift 2
shoal=${SHOAL:-shoal}
mkdir -p "$folder"

# A shard that fails is named by the join, which is why this goes on.
seq "$shards" | parallel --quote \
  "$shoal" sweep "$@" --threads 1 --shard "{}/$shards" --out "$folder/shard-{}.csv" || true
"$shoal" join "$folder"/shard-*.csv --out "$folder/all.csv"
