#include "galley/base/version.hpp"

#include <link.h>

#include "galley/base/cache.hpp"
#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

/// Appends the executable's ELF notes that hold the linker's build id, a hash of its content.
int read_build_id(dl_phdr_info* program, std::size_t, void* result) {
  constexpr std::string_view build_id_note("\3\0\0\0GNU\0", 8);
  for (int index = 0; index < program->dlpi_phnum; ++index) {
    const auto& segment = program->dlpi_phdr[index];
    if (segment.p_type != PT_NOTE) continue;
    const std::string_view notes(
        reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr), segment.p_memsz);
    if (contains(notes, build_id_note)) {
      static_cast<std::string*>(result)->append(notes);
    }
  }
  return 1;  // The executable comes first; stop there.
}

}  // namespace

std::string_view version() { return GALLEY_VERSION; }

const std::string& build_identity() {
  static const std::string identity = [] {
    std::string build_id;
    ::dl_iterate_phdr(read_build_id, &build_id);
    return digest(build_id.empty() ? read_file("/proc/self/exe") : build_id).append(version());
  }();
  return identity;
}

}  // namespace galley
