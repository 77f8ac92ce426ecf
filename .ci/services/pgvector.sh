# Exports TEST_PGVECTOR_URL: a PostgreSQL of its own, since the extension must be built for the server that loads it.
start_pgvector() {
  local bin="$tools/pgvector/bin" folder port password
  if [ ! -x "$bin/initdb" ]; then
    command -v micromamba >/dev/null || { echo "pgvector comes from conda-forge. Install micromamba." >&2; return 1; }
    micromamba create -q -y -p "$tools/pgvector" -c conda-forge postgresql pgvector >&2
  fi
  folder="$(folder_for pgvector)" port="$(free_port)" password="$(new_password)"
  echo "$password" >"$folder/password"
  chmod 644 "$folder/password"
  prepare pgvector "$bin/initdb" -D data -U tester --pwfile=password -A scram-sha-256 -E UTF8 --no-sync --locale=C
  serve pgvector QUIT "$bin/postgres" -D data -h 127.0.0.1 -p "$port" -k "" -c fsync=off
  await pgvector "$bin/pg_isready" -h 127.0.0.1 -p "$port"
  export TEST_PGVECTOR_URL="postgres://tester:$password@127.0.0.1:$port/postgres"
}
