#pragma once

namespace book::runner {

/// Keeps standard output and error within reach, whatever a snippet does with them.
void keep_streams();
/// Writes "\036galley-KIND-NUMBER\036" to both, after all that has been printed.
void mark_streams(const char* kind, int number);
/// The page faults of the copies that step_aside made, which are no programs that the case started.
long faults_of_copies();

}  // namespace book::runner
