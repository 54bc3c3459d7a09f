#!/usr/bin/env bash
# Run a command beside a one-node SLURM cluster: slurm.sh SCRATCH_FOLDER COMMAND...
# It needs root. The cluster has its own network, mount and process namespaces, so it listens on a
# private loopback only, and every daemon ends with this script.
set -euo pipefail
if [ -z "${INSIDE_NAMESPACES:-}" ]; then
  INSIDE_NAMESPACES=1 exec unshare --net --uts --mount --pid --fork --kill-child --mount-proc \
    bash "$0" "$@"
fi
scratch=$1
shift
mkdir -p "$scratch"/{etc,state,spool,munge}

hostname localhost
ip link set lo up
# With 127.0.0.1 alone, getaddrinfo finds no usable address.
ip address add 127.0.0.2/8 dev lo

cat > "$scratch/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket=$scratch/munge/socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/node.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$scratch/finished.txt
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
ReturnToService=2
KillWait=1
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=localhost Default=YES State=UP
PartitionName=chosen Nodes=localhost State=UP
CONF
# SLURM_CONF would not reach the srun inside a job.
mount --bind "$scratch/etc" /etc/slurm

mungekey --create --keyfile "$scratch/munge/key"
munged --foreground --force --key-file "$scratch/munge/key" --socket "$scratch/munge/socket" \
  --pid-file "$scratch/munge/pid" --seed-file "$scratch/munge/seed" 2> "$scratch/munge.log" &
for _ in $(seq 100); do [ -S "$scratch/munge/socket" ] && break; sleep 0.1; done
slurmctld -D 2> "$scratch/controller.log" &
slurmd -D -N localhost 2> "$scratch/node.log" &
for _ in $(seq 100); do sinfo --noheader --format %T 2> /dev/null | grep -q idle && break; sleep 0.2; done

"$@"
