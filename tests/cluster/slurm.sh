#!/usr/bin/env bash
# Run a command beside a two-node SLURM cluster with accounting: slurm.sh COMMAND...
# It needs root. The cluster has its own network, mount and process namespaces, so nothing listens
# outside them, and every daemon ends with this script. SLURM_SCRATCH names the daemons' folder.
set -euo pipefail
if [ -z "${SLURM_SCRATCH:-}" ]; then
  SLURM_SCRATCH=$(mktemp -d)
  export SLURM_SCRATCH
  trap 'rm -rf "$SLURM_SCRATCH"' EXIT
  unshare --net --uts --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
  exit
fi
scratch=$SLURM_SCRATCH
PATH=$PATH:/usr/sbin:/sbin
mkdir -p "$scratch"/{etc,state,run/munge,tmp}

await() {
  for _ in $(seq 600); do "$@" > /dev/null 2>&1 && return; sleep 0.2; done
  echo "the cluster did not start: $*" >&2
  tail -n 20 "$scratch"/*.log >&2
  exit 1
}

cat > "$scratch/hosts" <<END
127.0.0.1 localhost
10.77.0.100 head
10.77.0.1 n1
10.77.0.2 n2
END
cat > "$scratch/etc/slurm.conf" <<END
ClusterName=test
SlurmctldHost=head
SlurmUser=root
AuthType=auth/munge
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool-%n
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
ReturnToService=2
KillWait=2
MessageTimeout=30
SlurmdTimeout=20
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=2
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=head
AccountingStorageEnforce=associations,limits
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=2
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
NodeName=n[1-2] CPUs=4 RealMemory=16000
PartitionName=main Nodes=n[1-2] Default=YES PriorityTier=10 PreemptMode=OFF LLN=YES
PartitionName=spare Nodes=n[1-2] PriorityTier=1 PreemptMode=CANCEL LLN=YES
PartitionName=short Nodes=n[1-2] PriorityTier=10 PreemptMode=OFF MaxTime=12 MaxMemPerNode=4000
END
cat > "$scratch/etc/slurmdbd.conf" <<END
DbdHost=head
SlurmUser=root
PidFile=$scratch/accounts.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StorageUser=slurm
StorageLoc=slurm_acct_db
END
chmod 600 "$scratch/etc/slurmdbd.conf"
# SLURM_CONF would not reach the srun inside a job.
mount --bind "$scratch/etc" /etc/slurm
mount --bind "$scratch/hosts" /etc/hosts
mount --bind "$scratch/run" /run

hostname head
ip link set lo up
ip link add switch type bridge
ip address add 10.77.0.100/24 dev switch
ip link set switch up
for number in 1 2; do
  node=n$number
  ip netns add "$node"
  ip link add "to-$node" type veth peer name wire netns "$node"
  ip link set "to-$node" master switch up
  ip -n "$node" address add "10.77.0.$number/24" dev wire
  ip -n "$node" link set wire up
  ip -n "$node" link set lo up
done

mungekey --create --keyfile "$scratch/key"
munged --foreground --force --key-file "$scratch/key" --seed-file "$scratch/seed" \
  2> "$scratch/munge.log" &
await munge --no-input

# Servers in other process namespaces would use the same names in a shared temporary folder.
database=(--no-defaults --user=root "--datadir=$scratch/database" "--tmpdir=$scratch/tmp")
database+=(--innodb-flush-log-at-trx-commit=0 --innodb-log-file-size=16M)
TMPDIR=$scratch/tmp mariadb-install-db "${database[@]}" --skip-test-db > "$scratch/database.log" 2>&1
mariadbd "${database[@]}" --bind-address=127.0.0.1 --socket=/run/database 2>> "$scratch/database.log" &
await mariadb --no-defaults --socket=/run/database --execute \
  "CREATE USER IF NOT EXISTS slurm@localhost; GRANT ALL ON slurm_acct_db.* TO slurm@localhost"

slurmdbd -D 2> "$scratch/accounts.log" &
await sacctmgr show cluster
{
  sacctmgr -i add cluster test
  sacctmgr -i add account lab,rationed
  sacctmgr -i add user root account=lab,rationed
  sacctmgr -i modify user root where account=rationed set MaxSubmitJobs=1
} >> "$scratch/accounts.log"

slurmctld -D 2> "$scratch/controller.log" &
await scontrol ping
for node in n1 n2; do
  nsenter "--net=/run/netns/$node" unshare --uts \
    sh -c "hostname $node; exec slurmd -D -N $node" 2> "$scratch/$node.log" &
  disown
done
await sh -c 'sinfo --noheader --partition main --format "%T %D" | grep -x "idle 2"'

"$@"
