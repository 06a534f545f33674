#include "galley/check/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "galley/base/files.hpp"
#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::string_view baseline_heading = "galley-baseline ";
constexpr int baseline_format = 1;

bool has_failed(const Listing& listing) {
  return listing.status == Listing::Status::failed ||
         listing.status == Listing::Status::not_reached;
}

/// Tells which diagnostics belong to some examples: those in their lines, and their own faults.
class FaultsOfExamples {
 public:
  void add(const Listing& listing) {
    lines_[listing.file][listing.line] = listing.last_line;
    for (const Diagnostic& fault : listing.faults) faults_.insert(place_of(fault));
  }
  [[nodiscard]] bool has(const Diagnostic& fault) const {
    if (faults_.contains(place_of(fault))) return true;
    const auto file = lines_.find(fault.location.file);
    if (file == lines_.end()) return false;
    const auto after = file->second.upper_bound(fault.location.line);
    return after != file->second.begin() && fault.location.line <= std::prev(after)->second;
  }

 private:
  static std::tuple<std::string, int, std::string> place_of(const Diagnostic& fault) {
    return {fault.location.file, fault.location.line, fault.code};
  }

  std::map<std::string, std::map<int, int>> lines_;
  std::set<std::tuple<std::string, int, std::string>> faults_;
};

/// As when the prelude does not compile, or a library is missing: then nothing is known of the
/// examples.
bool has_general_fault(const std::vector<Listing>& listings, const Diagnostics& diagnostics) {
  FaultsOfExamples examples;
  for (const Listing& listing : listings) examples.add(listing);
  return std::ranges::any_of(diagnostics, [&](const Diagnostic& each) {
    const bool lacks_library = each.code == "link-error" &&
                               starts_with_any(each.message, {"cannot find", "unable to find"});
    return lacks_library || (each.code == "compile-error" && !examples.has(each));
  });
}

}  // namespace

std::string Baseline::name_of(const std::string& file) const {
  return with_control_pictures(
      (root_ / file).lexically_normal().lexically_proximate(folder_).generic_string(), "");
}

void Baseline::read(const SourceText& source) {
  const auto refuse = [&](int line, std::string message, std::string note) {
    return Fatal({error_at(source.locate(source.line_span(line)), "bad-baseline",
                           std::move(message), {std::move(note)})});
  };
  const std::string mend =
      "mend the line, or delete the file and write a new one with --update-baseline";
  std::string_view first = trim(source.slice(source.line_span(1)));
  const auto format =
      take_prefix(first, baseline_heading) ? parse_number<int>(first) : std::nullopt;
  if (format > baseline_format) {
    throw refuse(1, fmt::format("this baseline has format {}, which a later Galley wrote", *format),
                 "install that version");
  }
  if (format != baseline_format)
    throw refuse(1, fmt::format("a baseline starts with `{}{}`", baseline_heading, baseline_format),
                 mend);
  for (int number = 2; number <= source.line_count(); ++number) {
    const std::string_view line = trim(source.slice(source.line_span(number)));
    if (line.empty()) continue;
    const std::size_t gap = line.find_last_of(" \t");
    const std::string_view digest = line.substr(gap + 1);
    if (gap == line.npos || digest.size() != Listing::digest_digits ||
        digest.find_first_not_of("0123456789abcdef") != digest.npos)
      throw refuse(number, "this line of the baseline is not a file and a digest", mend);
    entries_.push_back({std::string(trim(line.substr(0, gap))), std::string(digest),
                        source.locate(source.line_span(number))});
  }
}

std::string Baseline::text() const {
  Texts lines;
  for (const std::vector<Entry>* entries : {&entries_, &others_}) {
    for (const Entry& entry : *entries)
      lines.push_back(fmt::format("{} {}\n", entry.file, entry.digest));
  }
  std::ranges::sort(lines);
  return fmt::format("{}{}\n{}", baseline_heading, baseline_format, join(lines, ""));
}

void Baseline::limit_to(const std::vector<std::string>& files) {
  std::set<std::string> names;
  for (const std::string& file : files) names.insert(name_of(file));
  const auto others =
      std::stable_partition(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return names.contains(entry.file) || !is_there(folder_ / entry.file);
      });
  others_.assign(others, entries_.end());
  entries_.erase(others, entries_.end());
}

void Baseline::update(const std::vector<Listing>& listings, const Diagnostics& diagnostics) {
  if (has_general_fault(listings, diagnostics)) return;
  entries_.clear();
  for (const Listing& listing : listings) {
    if (has_failed(listing) && !listing.digest.empty())
      entries_.push_back({name_of(listing.file), listing.digest});
  }
}

void Baseline::apply(std::vector<Listing>& listings, Diagnostics& diagnostics) const {
  std::multimap<std::pair<std::string, std::string>, const Entry*> unused;
  for (const Entry& entry : entries_) unused.emplace(std::pair(entry.file, entry.digest), &entry);
  FaultsOfExamples known;
  FaultsOfExamples fresh;
  for (Listing& listing : listings) {
    if (!has_failed(listing)) continue;
    const auto entry = unused.find({name_of(listing.file), listing.digest});
    (entry == unused.end() ? fresh : known).add(listing);
    if (entry == unused.end()) continue;
    listing.status = Listing::Status::known;
    unused.erase(entry);
  }
  std::erase_if(diagnostics,
                [&](const Diagnostic& each) { return known.has(each) && !fresh.has(each); });
  // The fault that kept an example from running may be a known one's.
  const bool fails_already = has_errors(diagnostics);
  for (const Listing& listing : listings) {
    if (fails_already || !has_failed(listing)) continue;
    diagnostics.push_back(
        error_at({listing.file, listing.line}, "not-started",
                 "the example never ran, since it needs one that is known to fail"));
  }
  for (const auto& stale : unused) {
    const Entry* const entry = stale.second;
    const bool passes = std::ranges::any_of(listings, [&](const Listing& listing) {
      return listing.digest == entry->digest && name_of(listing.file) == entry->file;
    });
    diagnostics.push_back(
        warning_at(entry->location, "baseline-stale",
                   fmt::format("this example of {} {}", entry->file,
                               passes ? "no longer fails" : "has changed or is gone"),
                   {"--update-baseline removes the entry"}));
  }
}

}  // namespace galley
