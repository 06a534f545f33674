name: Galley
description: Runs the C++ of a book or README, and fails if a quoted number differs from the computation.

inputs:
  path:
    description: The book's folder, or one Markdown file.
    default: .
  command:
    description: Galley's command and options, such as "build --format html,pdf".
    default: check

# It needs no secret, variable or token, so it works on a pull request from a fork. Each cache is
# saved in a step of its own, since a job that fails would save neither.
runs:
  using: composite
  steps:
    - id: plan
      run: '"$GITHUB_ACTION_PATH/scripts/action" plan'
      shell: bash
      env:
        BOOK: ${{ inputs.path }}
        COMMAND: ${{ inputs.command }}
    - id: program
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.program-folder }}
        key: ${{ steps.plan.outputs.program-key }}
    - run: '"$GITHUB_ACTION_PATH/scripts/action" install'
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
    - if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.program-folder }}
        key: ${{ steps.plan.outputs.program-key }}
    - id: book
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.book-folder }}
        key: ${{ steps.plan.outputs.book-key }}${{ github.sha }}
        restore-keys: ${{ steps.plan.outputs.book-key }}
    - run: '"$GITHUB_ACTION_PATH/scripts/action" run'
      shell: bash
      env:
        BOOK: ${{ inputs.path }}
        COMMAND: ${{ inputs.command }}
    - if: ${{ !cancelled() && steps.book.outcome == 'success' && steps.book.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.book-folder }}
        key: ${{ steps.plan.outputs.book-key }}${{ github.sha }}
