# Save as .github/workflows/testat.yml in the students' template repository.
# Set the variable TESTAT_URL to where your course keeps the Linux binary of testat.
name: testat
on: push
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - name: Get testat
        env:
          TESTAT_URL: ${{ vars.TESTAT_URL }}
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/testat" "$TESTAT_URL"
          chmod +x "$RUNNER_TEMP/testat"
      - name: Check
        run: |
          "$RUNNER_TEMP/testat" check exercise src --format github
