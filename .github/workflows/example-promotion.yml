# Make a registered version the champion, only if every suite passes it against the current one.
name: Example, before promotion

on:
  workflow_dispatch:
    inputs:
      model:
        description: The registered model's name
        required: true
      version:
        description: The version to promote
        type: number
        required: true

permissions:
  contents: read

# One at a time, so that the champion does not change between the check and the promotion.
concurrency: promote-${{ inputs.model }}

jobs:
  gate:
    uses: ./.github/workflows/gate.yml # in your repository: OWNER/bias-gate/.github/workflows/gate.yml@COMMIT
    with:
      runs-on: '["self-hosted", "gpu"]'
      parent: models:/${{ inputs.model }}@champion
      child: models:/${{ inputs.model }}/${{ inputs.version }}
      full: true
    secrets: # MLflow's address is not one: it is the repository variable MLFLOW_TRACKING_URI
      HF_TOKEN: ${{ secrets.HF_TOKEN }}
      MLFLOW_TRACKING_TOKEN: ${{ secrets.MLFLOW_TRACKING_TOKEN }}

  promote:
    needs: gate
    # A green job is not enough: `on_inconclusive: warn` lets an unsettled check through.
    if: needs.gate.outputs.verdict == 'pass'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.11"
      - run: pip install 'mlflow-skinny>=3.10'
      - name: Move the alias
        shell: python
        env:
          MODEL: ${{ inputs.model }}
          VERSION: ${{ inputs.version }}
          MLFLOW_TRACKING_URI: ${{ vars.MLFLOW_TRACKING_URI }}
          MLFLOW_TRACKING_TOKEN: ${{ secrets.MLFLOW_TRACKING_TOKEN }}
        run: |
          from os import environ

          from mlflow import MlflowClient

          MlflowClient().set_registered_model_alias(environ["MODEL"], "champion", environ["VERSION"])
