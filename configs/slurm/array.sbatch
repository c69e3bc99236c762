#!/usr/bin/env bash
# One shard per array task, and a merge that waits for them all. Submit it again to resume.
#
#   sbatch --array=0-7 --gpus=1 array.sbatch CONFIG FOLDER
#SBATCH --job-name=chips
set -euo pipefail
config=$1 folder=$2

if ((SLURM_ARRAY_TASK_ID == 0)); then
    # A job does not inherit these from the one that submits it.
    placement=()
    for option in account partition qos reservation; do
        variable=SLURM_JOB_${option^^}
        [[ ! ${!variable:-} ]] || placement+=("--$option=${!variable}")
    done
    sbatch --job-name=chips-merge --dependency="afterok:$SLURM_ARRAY_JOB_ID" --kill-on-invalid-dep=yes \
        ${placement[@]+"${placement[@]}"} --export=ALL /dev/stdin "$folder" <<'MERGE'
#!/bin/sh
exec chips merge "$1"/shard-* --out "$1"
MERGE
fi
exec chips run "$config" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --out "$folder/shard-$SLURM_ARRAY_TASK_ID"
