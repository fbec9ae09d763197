#!/bin/sh
# Usage: install-harness.sh PYTHON FOLDER
# Makes an environment that borrows all of PYTHON's packages and adds lm-evaluation-harness.
# Both sides of the speed benchmark then run on the same libraries, and PYTHON's stay as they are.
set -eu
python=$1
folder=$2
packages='import sysconfig; print(sysconfig.get_path("purelib"))'

"$python" -m venv --without-pip "$folder"
echo "import site; site.addsitedir('$("$python" -c "$packages")')" \
    >"$("$folder/bin/python" -c "$packages")/borrowed.pth"
wanted=$("$python" -c 'import tomllib
print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["bench"])')
# shellcheck disable=SC2086
"$folder/bin/python" -m pip --disable-pip-version-check install --quiet --no-compile \
    --constraint constraints.txt $wanted
