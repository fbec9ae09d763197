#!/usr/bin/env bash
# Usage: install-action.sh [PYTHON]
# Installs this checkout for action.yml, apart from the job's own Python, and sets the step's
# output `python` to a command that runs it. A second use in the same job installs nothing.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
home=$RUNNER_TEMP/bias-gate/install-$(printf %s "$source" | cksum | cut -d ' ' -f 1)
python=${1:-python3}

install() {
    rm -rf "$home"
    mkdir -p "$home"
    cd "$home" # `python -m pip` would import from the workspace
    # A mirror that the job has set up still applies, but not its own packages, pins or targets.
    unset PYTHONPATH PYTHONHOME PIP_CONSTRAINT PIP_PREFIX PIP_TARGET PIP_USER

    echo '#!/usr/bin/env bash' >launcher
    # setup-python's build finds its shared library only on GitHub's own runners.
    local libraries
    libraries=$(dirname "$python")/../lib
    if [[ $python == /* ]] && compgen -G "$libraries/libpython3*.so*" >/dev/null; then
        export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        printf 'export LD_LIBRARY_PATH=%q\n' "$LD_LIBRARY_PATH" >>launcher
    fi
    printf 'exec %q -I "$@"\n' "$home/venv/bin/python" >>launcher

    "$python" -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 is needed.")'
    "$python" -m venv venv
    sh "$source/scripts/install-torch.sh" venv/bin/python "$source/constraints.txt"
    venv/bin/python -m pip --disable-pip-version-check install --quiet --no-compile \
        --constraint "$source/constraints.txt" "${source}[s3]"
    chmod +x launcher
}

if [[ ! -x $home/launcher ]]; then
    install
fi
echo "python=$home/launcher" >>"$GITHUB_OUTPUT"
