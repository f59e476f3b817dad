#!/usr/bin/env bash
# Runs a tournament on Slurm: a job array of shards, and then a job that merges them into OUT/merged.
#
#   scripts/slurm-tournament.sh SHARDS OUT [arguments of muster tournament]
#   scripts/slurm-tournament.sh 100 results/big --bots search,greedy --games 1000000
#
# OUT and the working folder must be shared by all nodes. Run the same line again after a failure or a
# time limit: finished shards are kept, and the others go on where they stopped. It prints the merge job's id.
#
#   MUSTER   the program [muster on PATH]
#   CPUS     cores for each shard [1]
#   SBATCH_PARTITION, SBATCH_TIMELIMIT and the like reach sbatch as usual.
set -euo pipefail

case ${1-} in
    --job-shard)
        # The count is passed on, since SLURM_ARRAY_TASK_COUNT is 1 when one element is run again.
        muster=$2 shards=$3 out=$4 index=$SLURM_ARRAY_TASK_ID
        exec "$muster" tournament "${@:5}" --shard "$index/$shards" --out "$out/shard-$index" --resume
        ;;
    --job-merge)
        muster=$2 shards=$3 out=$4 folders=()
        for ((index = 0; index < shards; index++)); do
            folders+=("$out/shard-$index")
        done
        exec "$muster" merge "${folders[@]}" --out "$out/merged" --force
        ;;
esac

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUT [arguments of muster tournament]" >&2
    exit 2
fi
if ! muster=$(command -v "${MUSTER:-muster}"); then
    echo "cannot find ${MUSTER:-muster}; install it, or set MUSTER to its path" >&2
    exit 2
fi
mkdir -p -- "$2/output"
muster=$(realpath -- "$muster") shards=$1 out=$(realpath -- "$2")
# In a name for sbatch's output, a percent sign starts a pattern.
output=${out//%/%%}/output

array=$(sbatch --parsable --job-name=muster-shard --array="0-$((shards - 1))" --cpus-per-task="${CPUS:-1}" \
    --output="$output/shard-%a.txt" "$0" --job-shard "$muster" "$shards" "$out" "${@:3}")
# With afterok, a failed shard would leave the merge waiting for ever. This way the merge names it.
sbatch --parsable --job-name=muster-merge --dependency="afterany:${array%%;*}" \
    --output="$output/merge.txt" "$0" --job-merge "$muster" "$shards" "$out"
