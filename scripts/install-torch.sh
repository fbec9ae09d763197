#!/bin/sh
# Usage: install-torch.sh PYTHON CONSTRAINTS
# Installs the pinned torch: the CPU build unless there is an NVIDIA GPU, as the CUDA one is 3 GB.
set -eu
python=$1
wanted=$(grep '^torch==' "$2")
pip() { "$python" -m pip --disable-pip-version-check "$@"; }

if [ "$(uname -s)" != Linux ] || nvidia-smi -L >/dev/null 2>&1; then
    pip install --quiet --constraint "$2" "$wanted"
    exit
fi
# A mirror or wheel folder that pip is already set up with may have the CPU build.
pip install --quiet --no-deps "$wanted+cpu" 2>/dev/null ||
    pip install --quiet --no-deps --index-url https://download.pytorch.org/whl/cpu "$wanted" ||
    {
        echo "The CPU build of torch is out of reach, so the default build is used." >&2
        pip install --quiet --constraint "$2" "$wanted"
    }
