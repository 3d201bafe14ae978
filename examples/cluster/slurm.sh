#!/bin/sh
# Submits a sweep to Slurm as a job array, and a job that then joins it into FOLDER/all.csv.
#
#   slurm.sh SHARDS FOLDER SCENARIO [OPTIONS OF `shoal sweep`]...
#
# The nodes must share this folder. Choose a partition or a time with SBATCH_PARTITION and
# SBATCH_TIMELIMIT. If tasks run out of time, the same command does only the runs that are missing.
set -eu
shards=${1:?the number of shards} folder=${2:?a folder for the results}
shift 2
shoal=${SHOAL:-shoal}
mkdir -p "$folder"

array=$(sbatch --parsable --job-name shoal --array "1-$shards" --output "$folder/shard-%a.log" \
  /dev/stdin "$shoal" "$shards" "$folder" "$@" <<'TASK'
#!/bin/sh
shoal=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
exec "$shoal" sweep "$@" --threads "${SLURM_CPUS_ON_NODE:-1}" \
  --shard "$shard/$shards" --out "$folder/shard-$shard.csv"
TASK
)
# `afterany`, so that the join also runs after a failure, and names the shard.
sbatch --job-name shoal-join --dependency "afterany:${array%%;*}" --output "$folder/join.log" \
  /dev/stdin "$shoal" "$folder" <<'JOIN'
#!/bin/sh
exec "$1" join "$2"/shard-*.csv --out "$2/all.csv"
JOIN
