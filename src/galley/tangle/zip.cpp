#include "galley/tangle/zip.hpp"

#include <minizip/zip.h>

#include <cerrno>

namespace galley {
namespace {

bool add_to_zip(zipFile archive, const std::string& path, const std::string& content) {
  constexpr uLong first_of_january_1980 = ((1U << 5) | 1U) << 16;
  constexpr uLong plain_file_mode = 0100644U << 16;
  constexpr uLong made_on_unix = (3U << 8) | 20U;
  constexpr uLong has_utf8_name = 1U << 11;
  const zip_fileinfo about{.dosDate = first_of_january_1980, .external_fa = plain_file_mode};
  return zipOpenNewFileInZip4(archive, path.c_str(), &about, nullptr, 0, nullptr, 0, nullptr,
                              Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                              Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix,
                              has_utf8_name) == ZIP_OK &&
         zipWriteInFileInZip(archive, content.data(), static_cast<unsigned>(content.size())) ==
             ZIP_OK &&
         zipCloseFileInZip(archive) == ZIP_OK;
}

}  // namespace

std::string zip_archive(const std::string& folder, const FileSet& files, const fs::path& scratch) {
  const TemporaryFolder own(scratch);
  const fs::path file = own.path() / "program.zip";
  zipFile archive = zipOpen(file.c_str(), APPEND_STATUS_CREATE);
  bool is_whole = archive != nullptr;
  for (const auto& [path, content] : files)
    is_whole = is_whole && add_to_zip(archive, fs::path(folder) / path, content);
  if (zipClose(archive, nullptr) != ZIP_OK || !is_whole) fail_on_file("write", file, errno);
  return read_file(file);
}

}  // namespace galley
