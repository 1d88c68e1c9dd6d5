#!/bin/sh
# Writes the .env file that docker-compose.yml needs, or the file named as the argument.
set -eu

file=${1:-$(dirname "$0")/../.env}
if [ -e "$file" ]; then
    echo "$file exists and is left as it is: the servers' data may depend on its passwords." >&2
    exit 1
fi

# Hexadecimal needs no escaping in a URL.
random_hex() { od -An -v -N"$1" -tx1 /dev/urandom | tr -d ' \n'; }

umask 077
cat >"$file" <<SECRETS
POSTGRES_OWNER_PASSWORD=$(random_hex 24)
POSTGRES_APP_PASSWORD=$(random_hex 24)
RABBITMQ_PASSWORD=$(random_hex 24)
S3_ACCESS_KEY=$(random_hex 10)
S3_SECRET_KEY=$(random_hex 20)
SECRETS
echo "Wrote $file." >&2
