# Gate a model that was trained outside GitHub. The training job ends with:
#
#   gh api repos/OWNER/REPOSITORY/dispatches -f event_type=model-trained \
#     -f 'client_payload[parent]=models:/support@champion' \
#     -f 'client_payload[child]=models:/support/7'
name: Example, on dispatch

on:
  repository_dispatch:
    types: [model-trained]

permissions:
  contents: read

jobs:
  gate:
    uses: ./.github/workflows/gate.yml # in your repository: OWNER/bias-gate/.github/workflows/gate.yml@COMMIT
    with:
      runs-on: '["self-hosted", "gpu"]'
      parent: ${{ github.event.client_payload.parent }}
      child: ${{ github.event.client_payload.child }}
    secrets: # MLflow's address is not one: it is the repository variable MLFLOW_TRACKING_URI
      HF_TOKEN: ${{ secrets.HF_TOKEN }}
      MLFLOW_TRACKING_TOKEN: ${{ secrets.MLFLOW_TRACKING_TOKEN }}
