#!/bin/sh
#SBATCH --job-name=testat
#SBATCH --cpus-per-task=4
#SBATCH --time=01:00:00
#SBATCH --output=testat-%A-%a.log
#
# Grades one shard for each task of a Slurm array:
#
#   sbatch --array=1-8 --wait grade.sbatch 8 EXERCISE CLASS SHARDS [OPTIONS FOR GRADE]
#   testat merge SHARDS/* --out results
set -eu

# Not SLURM_ARRAY_TASK_COUNT, which shrinks when only some tasks are run again.
count=$1 exercise=$2 class=$3 shards=$4
shift 4
index=${SLURM_ARRAY_TASK_ID:?submit this script with sbatch --array}

exec testat grade "$exercise" "$class" --shard "$index/$count" --out "$shards/$index" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
