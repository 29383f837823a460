#!/usr/bin/env bash
# Starts three NATS servers and three Farpoint servers on loopback. Ctrl-C stops them, and the data stays.
#
#   examples/cluster.sh [FOLDER] [SCENARIO]
#
# The servers listen on PORT (8877) and the two after it. NATS takes NATS_PORT (4222) and the five after it.
set -euo pipefail

data=${1:-farpoint-cluster} scenario=${2:-orbit} port=${PORT:-8877} nats_port=${NATS_PORT:-4222}
farpoint=${FARPOINT:-farpoint}
PATH=$PATH:/usr/sbin
command -v nats-server >/dev/null || { echo "nats-server is not installed" >&2 && exit 1; }
command -v "$farpoint" >/dev/null || { echo "install farpoint, or put its path in FARPOINT" >&2 && exit 1; }
mkdir -p "$data"

# Prints three URLs, from a port up.
urls() { echo "nats://127.0.0.1:$1,nats://127.0.0.1:$(($1 + 1)),nats://127.0.0.1:$(($1 + 2))"; }

# The servers stop first, while NATS can still store their snapshots.
nodes=() stores=()
stop() {
    for process in ${nodes[@]+"${nodes[@]}"} ${stores[@]+"${stores[@]}"}; do
        kill "$process" 2>/dev/null && wait "$process" || true
    done
}
trap stop EXIT
trap exit INT TERM
set -m # Ctrl-C then reaches this script alone.

# Waits for a process to write some words in its log.
await() {
    until grep -q "$3" "$2" 2>/dev/null; do
        kill -0 "$1" 2>/dev/null || { tail -n 5 "$2" >&2 && exit 1; }
        sleep 0.1
    done
}

for n in 0 1 2; do
    nats-server --jetstream --store_dir "$data/nats-$n" --name "nats-$n" --addr 127.0.0.1 --port $((nats_port + n)) \
        --cluster_name farpoint --cluster "nats://127.0.0.1:$((nats_port + 3 + n))" \
        --routes "$(urls $((nats_port + 3)))" >"$data/nats-$n.log" 2>&1 &
    stores+=($!)
    await $! "$data/nats-$n.log" "Server is ready"
done

for n in 0 1 2; do
    "$farpoint" serve "$scenario" --cluster "$(urls "$nats_port")" --port $((port + n)) >"$data/node-$n.log" 2>&1 &
    nodes+=($!)
    await $! "$data/node-$n.log" "^Serving"
done

echo "Serving 127.0.0.1:$port to $((port + 2)), with data and logs in $data. Ctrl-C stops it. Try:"
echo "  farpoint cluster status --cluster nats://127.0.0.1:$nats_port"
wait
