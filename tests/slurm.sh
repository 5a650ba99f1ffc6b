#!/bin/sh
# Runs docs/shards/grade.sbatch on a real one-node Slurm, and compares the merged shards with one run.
#
# Usage: tests/slurm.sh [TESTAT]   (as root, with Debian's slurm-wlm, munge and python3 installed)
#
# The daemons are private: they listen on loopback, keep their files in a temporary folder, and end with the script.
set -eu

repo=$(cd "$(dirname "$0")/.." && pwd)
testat=$(realpath "${1:-$repo/target/debug/testat}")
port=${SLURM_TRIAL_PORT:-16817}
work=$(mktemp -d)
daemons=

finish() {
    status=$?
    [ "$status" = 0 ] || tail -n 20 "$work"/*.log >&2
    for daemon in $daemons; do
        if kill "$daemon"; then wait "$daemon" || true; fi
    done
    rm -rf "$work"
    exit "$status"
}
trap finish EXIT
trap 'exit 130' INT TERM

start() {
    "$@" > "$1.log" 2>&1 &
    daemons="$! $daemons"
}

wait_for() {
    for _ in $(seq 60); do
        if "$@"; then return; fi
        sleep 1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

node_is_idle() {
    [ "$(sinfo --noheader --format=%T)" = idle ]
}

start_cluster() {
    chmod 755 "$work"
    mkdir state spool
    (umask 077 && head -c 128 /dev/urandom > munge.key)
    start munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed"
    wait_for test -S munge.socket
    export SLURM_CONF="$work/slurm.conf"
    cat > "$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=$port
SlurmdPort=$((port + 1))
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
CONF
    start slurmctld -D
    start slurmd -D -N localhost
    wait_for node_is_idle
}

make_class() {
    printf 'title = "Doubling"\n[[case]]\nname = "two"\nstdin = "2"\nstdout = "4"\n' > exercise.toml
    mkdir class
    for number in $(seq 12); do
        echo "print($((number % 3)) * int(input()))" > "class/student-$number.py"
    done
}

submit() {
    timeout 300 sbatch --array="$1" --cpus-per-task=1 --wait "$repo/docs/shards/grade.sbatch" 3 exercise.toml class shards
}

cd "$work"
mkdir bin
ln -s "$testat" bin/testat
PATH="$work/bin:$PATH"
start_cluster
make_class

# A task that has not run must be noticed, and running it alone must give the right shard.
submit 1,3
if testat merge shards/* --out merged; then
    echo "merge took an incomplete class" >&2
    exit 1
fi
submit 2
testat merge shards/* --out merged > /dev/null
testat grade exercise.toml class --out whole > /dev/null
cmp whole/grades.csv merged/grades.csv
echo "three shards on $(sinfo --version) equal one run"
