#!/usr/bin/env bash
# Runs actionlint on the workflows and shellcheck on the action's script. If either is missing, it
# is installed under .venv/tools: from conda-forge, or else with Go.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/.venv/tools
version=1.7.12
PATH=$tools/bin:$PATH

have() { command -v "$1" >/dev/null; }
ready() { have actionlint && have shellcheck; }

for installer in micromamba mamba conda; do
    if ! ready && have "$installer"; then
        rm -rf "$tools"
        "$installer" create --yes --quiet --prefix "$tools" --override-channels \
            --channel conda-forge "actionlint=$version" shellcheck || true
    fi
done
if ! have actionlint && have go; then
    GOBIN=$tools/bin go install "github.com/rhysd/actionlint/cmd/actionlint@v$version"
fi
if ! ready; then
    echo "Install actionlint $version and shellcheck, or micromamba so that this script can." >&2
    exit 1
fi

actionlint .github/workflows/*.yml
shellcheck scripts/install-action.sh scripts/lint-workflows.sh
