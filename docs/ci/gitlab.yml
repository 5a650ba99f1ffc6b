# Save as .gitlab-ci.yml in the students' template repository.
# Set the variable TESTAT_URL to where your course keeps the Linux binary of testat.
testat:
  image: maven:3-eclipse-temurin-21
  timeout: 10 minutes
  script:
    - curl --fail --silent --show-error --location --output /usr/local/bin/testat "$TESTAT_URL"
    - chmod +x /usr/local/bin/testat
    - testat check exercise src || true # for the job's log
    - testat check exercise src --format junit > junit.xml
  artifacts:
    when: always
    reports:
      junit: junit.xml
