#!/bin/sh
# Installs this checkout of Salient as a service on Debian 12 or later, or upgrades it.
set -eu
umask 022

usage() {
  cat >&2 <<END
Run one of these as root:
  $0 campaigns.example.org    Install, with Caddy for HTTPS at that name
  $0 --tunnel                 Install, for a tunnel of your own to port 8000
  $0                          Upgrade to this checkout
END
  exit 2
}

fail() {
  echo "$1" >&2
  exit 1
}

# scripts/check_install.py gives a scratch folder, with a stand-in for the machine's commands.
root=${SALIENT_ROOT:-}
machine() {
  if [ -n "$root" ]; then "$root/stand-in" "$@"; else "$@"; fi
}

deploy=$(cd "$(dirname "$0")" && pwd)
checkout=$(dirname "$deploy")
home=$root/opt/salient
settings=$root/etc/salient/salient.env
caddyfile=$root/etc/caddy/Caddyfile

# Copies one of the files beside this script to its place.
place() {
  mkdir -p "$(dirname "$root$2")"
  sed -E "s#/(opt|etc|var/lib)/salient#$root&#g" "$deploy/$1" >"$root$2"
}

read_arguments() {
  domain=
  [ $# -le 1 ] || usage
  case ${1:-} in
    "") [ -e "$home/current" ] || usage ;;
    --tunnel) ;;
    -*) usage ;;
    *)
      domain=$(echo "$1" | tr '[:upper:]' '[:lower:]' | sed 's#^https\?://##; s#/$##')
      echo "$domain" | grep -Eqx '([a-z0-9-]+\.)+[a-z][a-z0-9-]+' ||
        fail "'$1' is not a domain name. Write it like campaigns.example.org."
      ;;
  esac
  [ -n "$root" ] || [ "$(id -u)" = 0 ] || fail "Run this as root, with sudo."
}

install_packages() {
  machine apt-get update -qq
  machine apt-get install -qq -y python3-venv ${domain:+caddy}
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "Salient needs Python 3.11 or later, as Debian 12 has."
  machine id salient >/dev/null 2>&1 ||
    machine useradd --system --user-group --home-dir /var/lib/salient --shell /usr/sbin/nologin salient
}

# Beside the running release, which a failure here leaves as it is.
build_release() {
  mkdir -p "$home"
  release=$(mktemp -d "$home/release-$(date -u +%F)-XXXX")
  chmod 755 "$release"
  echo "Installing Salient into $release ..."
  if ! { python3 -m venv "$release" &&
    "$release/bin/pip" install --quiet --disable-pip-version-check \
      -c "$checkout/constraints.txt" "$checkout"; }; then
    rm -rf "$release"
    fail "Salient could not be installed. A site that was running is untouched."
  fi
}

write_settings() {
  if [ ! -e "$settings" ]; then
    place salient.env /etc/salient/salient.env
    chmod 640 "$settings"
    machine chgrp salient "$settings"
  fi
  if [ -n "$domain" ]; then
    # In place, so that the file keeps its owner. The shell drops any last line break.
    others=$(sed '/^SALIENT_URL=/d' "$settings")
    printf '%s\nSALIENT_URL=https://%s\n' "$others" "$domain" >"$settings"
  fi
}

start_release() {
  place salient.service /etc/systemd/system/salient.service
  place salient /usr/local/bin/salient
  chmod 755 "$root/usr/local/bin/salient"
  machine systemctl daemon-reload
  machine systemctl stop salient
  previous=$(readlink "$home/current" || true)
  ln -sfn "$release" "$home/current"
  started=$(date +%s)
  machine systemctl enable --quiet --now salient
}

start_caddy() {
  mkdir -p "$(dirname "$caddyfile")"
  sed "/^#/d; s#{\$SALIENT_URL}#https://$domain#; s#{\$SALIENT_SERVER}#127.0.0.1:8000#" \
    "$deploy/Caddyfile" >"$root/etc/caddy/salient.caddy"
  # Any other site in Caddy's own file stays.
  grep -qsx 'import salient.caddy' "$caddyfile" || printf '\nimport salient.caddy\n' >>"$caddyfile"
  machine systemctl enable --quiet caddy
  machine systemctl reload-or-restart caddy ||
    fail "Caddy did not start: see 'journalctl -u caddy'. Is another program on port 80 or 443?"
}

log() {
  machine journalctl --quiet --unit salient --since "@$started" --output cat
}

# The site backs up and migrates first, and says when it is ready.
wait_for_site() {
  for _ in $(seq 180); do
    if log | grep -q Ctrl-C; then return; fi
    sleep 1
  done
  log | tail -20 >&2
  fail "Salient has not started. 'sudo salient doctor' may say why."
}

remove_old_releases() {
  for old in "$home"/release-*; do
    [ "$old" = "$release" ] || [ "$old" = "$previous" ] || rm -rf "$old"
  done
}

read_arguments "$@"
install_packages
build_release
write_settings
start_release
[ -z "$domain" ] || start_caddy
wait_for_site
remove_old_releases
log | sed -n '/^Salient is running/,/Ctrl-C/p' | grep -v Ctrl-C
echo "To check it at any time: sudo salient doctor"
