- id: galley
  name: galley check
  description: Runs the C++ of a book or README, and fails if a quoted number differs from the computation.
  language: script
  entry: scripts/pre-commit-hook
  # Any file may be one that a snippet reads. Galley's cache knows which are.
  always_run: true
  pass_filenames: false
