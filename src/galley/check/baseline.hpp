#pragma once

#include <string>
#include <vector>

#include "galley/check/listings.hpp"

namespace galley {

/// The examples that are known to fail. In its text the first line is `galley-baseline 1`, and each
/// other is a file, from the baseline's folder, and the digest of one example in it.
class Baseline {
 public:
  struct Entry {
    std::string file;
    std::string digest;
    Location location;
  };

  /// `folder` is the baseline's. Both are absolute.
  Baseline(std::filesystem::path root, std::filesystem::path folder)
      : root_(std::move(root)), folder_(std::move(folder)) {}

  /// Throws Fatal if the text is damaged, or of a later format.
  void read(const SourceText& source);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  /// Has it speak only of these files, from the root, and of those that are gone.
  void limit_to(const std::vector<std::string>& files);
  /// Lists exactly the examples that fail now.
  void update(const std::vector<Listing>& listings, const Diagnostics& diagnostics);
  /// Marks the listings that it knows, takes out their diagnostics, and warns of stale entries.
  void apply(std::vector<Listing>& listings, Diagnostics& diagnostics) const;

 private:
  [[nodiscard]] std::string name_of(const std::string& file) const;

  std::filesystem::path root_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::vector<Entry> others_;  ///< Of files that this command does not look at.
};

}  // namespace galley
