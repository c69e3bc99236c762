#!/usr/bin/env bash
# One MPI rank per GPU. Submit it again to resume, with any number of ranks.
#
#   sbatch --nodes=2 --ntasks-per-node=4 --gpus-per-node=4 mpi.sbatch CONFIG FOLDER
#SBATCH --job-name=chips
set -euo pipefail

exec mpirun chips run "$1" --out "$2"
