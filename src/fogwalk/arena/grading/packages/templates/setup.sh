#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder.
set -euo pipefail
cd "$(dirname "$0")"

needed=()
python3 -m pip --version > /dev/null 2>&1 || needed+=(python3 python3-pip)
python3 -c 'import sys; sys.version_info < (3, 11) or __import__("ensurepip")' 2> /dev/null || needed+=(python3-venv)
while read -r command package; do
    command -v "$command" > /dev/null || needed+=("$package")
done < setup/programs.txt
if ((${#needed[@]})); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "${needed[@]}"
fi

python3 install.py
