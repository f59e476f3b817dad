#!/usr/bin/env bash
# Runs a tournament or a balance experiment on Slurm: job arrays of shards, and then a job that merges them into OUT/merged.
# For a ladder, OUT is its folder, and the last job adds the games to it and writes its site.
#
#   scripts/slurm-tournament.sh SHARDS OUT [arguments of muster tournament]
#   scripts/slurm-tournament.sh 100 results/big --bots search,greedy --games 1000000
#   scripts/slurm-tournament.sh SHARDS OUT balance [arguments of muster balance]
#   scripts/slurm-tournament.sh 50 results/prices balance report --rules mine.toml --games 1000000
#   scripts/slurm-tournament.sh SHARDS OUT ladder [arguments of muster ladder plan]
#   scripts/slurm-tournament.sh 20 class ladder --games 20000
#
# OUT and the working folder must be shared by all nodes. Run the same line again after a failure or a
# time limit: finished shards are kept, and the others go on where they stopped. It prints the merge job's id.
#
#   MUSTER   the program [muster on PATH]
#   CPUS     cores for each shard, and for the merge [1]
#   SBATCH_PARTITION, SBATCH_TIMELIMIT and the like reach sbatch as usual.
set -euo pipefail

most_shards=100000

case ${1-} in
    --job-shard)
        # The count is passed on, since SLURM_ARRAY_TASK_COUNT is 1 when one element is run again.
        muster=$2 shards=$3 out=$4 first=$5
        index=$((first + SLURM_ARRAY_TASK_ID))
        exec >"$out/output/shard-$index.txt" 2>&1
        shift 5
        [[ ${1-} != ladder ]] || exec "$muster" ladder run "$out" --shard "$index/$shards"
        [[ ${1-} == balance ]] || set -- tournament "$@"
        exec "$muster" "$@" --shard "$index/$shards" --out "$out/shard-$index" --resume
        ;;
    --job-merge)
        muster=$2 shards=$3 out=$4 folders=()
        exec >"$out/output/merge.txt" 2>&1
        [[ ${5-} != ladder ]] || exec "$muster" ladder merge "$out"
        # Short names, so that many of them fit into one command.
        cd -- "$out"
        for ((index = 0; index < shards; index++)); do
            folders+=("shard-$index")
        done
        exec "$muster" merge "${folders[@]}" --out "$out/merged" --force
        ;;
esac

refuse() {
    printf '%s\n' "$1" >&2
    exit 2
}

# The most jobs that this cluster allows in one array.
array_limit() {
    local config size tasks
    config=$(scontrol show config) || return
    size=$(sed -n 's/^MaxArraySize *= *\([0-9]*\).*/\1/p' <<<"$config")
    tasks=$(sed -n 's/^SchedulerParameters.*max_array_tasks=\([0-9]*\).*/\1/p' <<<"$config")
    echo $((${tasks:-size} < size ? ${tasks:-size} : size))
}

# A path as sbatch's --output needs it. There a percent sign starts a pattern, unless the path has a backslash.
escaped() {
    case $1 in
        *\\*) printf %s "${1//\\/\\\\}" ;;
        *) printf %s "${1//%/%%}" ;;
    esac
}

# Prints the job's id. Each job names the file of its own output, so one file serves for what Slurm says of them all.
submit() {
    local answer
    answer=$(sbatch --parsable --output="$(escaped "$out/output/slurm.txt")" --open-mode=append "$@") || return
    echo "${answer%%;*}"
}

[[ $# -ge 2 && $1 =~ ^[1-9][0-9]*$ ]] || refuse "usage: $0 SHARDS OUT [arguments of muster tournament | balance .. | ladder ..]"
[[ ${#1} -le ${#most_shards} && $1 -le $most_shards ]] || refuse "a run has at most $most_shards shards"
muster=$(command -v "${MUSTER:-muster}") || refuse "cannot find ${MUSTER:-muster}; install it, or set MUSTER to its path"
limit=$(array_limit) || refuse "cannot ask Slurm for its limits; run this where scontrol and sbatch work"
[[ $limit -gt 0 ]] || refuse "this cluster allows no job arrays: its MaxArraySize is 0"
[[ ${3-} != ladder ]] || "$muster" ladder plan --shards "$1" "${@:4}" -- "$2"
mkdir -p -- "$2/output"
muster=$(realpath -- "$muster") shards=$1 out=$(realpath -- "$2")

arrays=()
for ((first = 0; first < shards; first += limit)); do
    count=$((shards - first < limit ? shards - first : limit))
    if ! array=$(submit --job-name=muster-shard --array="0-$((count - 1))" --cpus-per-task="${CPUS:-1}" \
        "$0" --job-shard "$muster" "$shards" "$out" "$first" "${@:3}"); then
        [[ ${#arrays[@]} == 0 ]] || scancel "${arrays[@]}"
        refuse "Slurm refused the shards from $first on, so no job is left queued; if it limits jobs, use fewer shards"
    fi
    arrays+=("$array")
done
# With afterok, a failed shard would leave the merge waiting for ever. This way the merge names it.
submit --job-name=muster-merge --cpus-per-task="${CPUS:-1}" --dependency="afterany$(printf ':%s' "${arrays[@]}")" \
    "$0" --job-merge "$muster" "$shards" "$out" "${3-}"
