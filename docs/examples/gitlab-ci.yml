# Copy into .gitlab-ci.yml, and set the two variables to where cargo-deadline is hosted and a commit of it.
deadline:
  image: rust:latest
  variables:
    DEADLINE_REPOSITORY: REPOSITORY_URL
    DEADLINE_REVISION: REVISION
  cache:
    key: cargo-deadline-$DEADLINE_REVISION
    paths: [.deadline]
    when: always
  script:
    - cargo install --locked --root .deadline --git "$DEADLINE_REPOSITORY" --rev "$DEADLINE_REVISION" cargo-deadline
    - .deadline/bin/cargo-deadline --format gitlab --output gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
