#!/usr/bin/env bash
# The array's merge goes where the array went, and only real ranks join MPI. Slurm is mocked.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

unset "${!SLURM_@}" "${!PMI_@}" "${!PMIX_@}"
printf 'games: 100\nstrategies: [fewest]\n' >small.yaml
mkdir mock
cat >mock/sbatch <<'END'
#!/bin/sh
printf '%s\n' "$@" >submitted
END
printf '#!/bin/sh\n' >mock/chips
chmod +x mock/*

array_task() {
    rm -f submitted
    expect 0 '' env "PATH=$PWD/mock:$PATH" SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_COUNT=2 SLURM_ARRAY_TASK_ID=0 \
        "$@" bash "$configs/slurm/array.sbatch" small.yaml folder
}
array_task SLURM_JOB_ACCOUNT='the lab' SLURM_JOB_PARTITION=gpu SLURM_JOB_QOS=long SLURM_JOB_RESERVATION=class
for option in '--account=the lab' --partition=gpu --qos=long --reservation=class --dependency=afterok:7; do
    sed '/^\/dev\/stdin$/q' submitted | grep -qxF -- "$option" || fail "the merge lacks $option"
done
array_task SLURM_JOB_PARTITION=gpu
grep -Eq '^(--account|--qos|--reservation|$)' submitted && fail "the merge has an empty option"

run=(run small.yaml --device reference --fresh)
export SLURM_STEP_NUM_TASKS=4
pmi=(PMI_SIZE=4 PMI_RANK=0 PMI_FD=99)
pmix=(PMIX_RANK=0 PMIX_NAMESPACE=slurm.pmix.7.0)
shell=(SLURM_PROCID=0 SLURM_PTY_PORT=40000)
for program in chips chips-solo; do
    expect 0 '^fewest' timeout 20 $program "${run[@]}"
    expect 0 '^fewest' timeout 20 env "${shell[@]}" "${pmi[@]}" $program "${run[@]}"
    # shellcheck disable=SC2016 # The inner shell, which stands for the interactive one, expands it.
    expect 0 '^fewest' timeout 20 env "${shell[@]}" "${pmix[@]}" \
        bash -c 'SLURM_TASK_PID=$$ "$@"; exit' - $program "${run[@]}" </dev/null
    expect 2 '4 ranks.*--shard' timeout 60 env SLURM_PROCID=1 $program "${run[@]}"
done
SLURM_PROCID=1 expect 0 'Shard 1/4' chips "${run[@]}" --shard 1/4 --out shard

# A build without MPI says so whenever it would have joined.
joins() {
    expect 2 "one of $1 ranks" env "${@:2}" chips-solo "${run[@]}"
}
joins 4 SLURM_PROCID=0 "${pmi[@]}"
joins 4 SLURM_PROCID=0 "${pmix[@]}"

# Launchers that give only a size or only a rank. Rank 0 cannot know of others unless MPI finds them.
for variable in MV2_COMM_WORLD_SIZE=2 PMIX_RANK=1 PMI_RANK=1; do
    joins 2 -u SLURM_STEP_NUM_TASKS $variable
done
expect 2 '2 ranks.*--shard' env -u SLURM_STEP_NUM_TASKS PMIX_RANK=1 chips "${run[@]}"
expect 0 '^fewest' env -u SLURM_STEP_NUM_TASKS PMIX_RANK=0 chips-solo "${run[@]}"

# Launchers started from the interactive shell: the two mpiruns, srun, and srun with a wrapper.
joins 2 "${shell[@]}" "${pmi[@]}" OMPI_COMM_WORLD_SIZE=2
joins 2 "${shell[@]}" PMI_SIZE=2 MPI_LOCALNRANKS=2
joins 4 "${shell[@]}" "${pmix[@]}" SLURM_PROCID=3
# shellcheck disable=SC2016 # The inner shell expands it.
{
    joins 4 "${shell[@]}" "${pmix[@]}" bash -c 'SLURM_TASK_PID=$$ exec "$@"' - </dev/null
    true | joins 4 "${shell[@]}" "${pmix[@]}" bash -c 'SLURM_TASK_PID=$$ "$@"; exit' -
}
