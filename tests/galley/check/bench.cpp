#include "bench.hpp"

#include <utility>

#include "galley/source/load.hpp"

namespace galley::testing {

Bench::Bench(const FileSet& files) : files_(files) {
  const TempBook folder(files);
  book = load_book({folder.root()});
  for (const Chapter& chapter : book.chapters) {
    results.chapters.emplace_back().snippets.resize(chapter.snippets.size(),
                                                    {SnippetResult::Status::passed});
  }
}

Bench Bench::of(const std::string& chapter) {
  return Bench({{"book.toml", ""}, {"chapters/a.md", chapter}});
}

void Bench::publish(std::string name, Scalar scalar, std::string unit, std::size_t chapter) {
  results.chapters[chapter].published.values.push_back(
      {std::move(name),
       std::move(scalar),
       std::move(unit),
       {0, 2, book.chapters[chapter].original().source.path()}});
}

void Bench::print(std::size_t snippet, std::string output) {
  results.chapters[0].snippets.at(snippet).output = std::move(output);
}

void Bench::fail(std::size_t chapter, std::size_t snippet) {
  results.chapters[chapter].snippets.at(snippet).status = SnippetResult::Status::failed;
  results.chapters[chapter].complete = false;
  results.diagnostics.push_back(error_at({}, "snippet-failed", "it failed"));
}

std::string Bench::fixed(std::size_t page) const {
  const Verdicts verdicts = check();
  std::vector<Edit> edits;
  for (const Fix& fix : verdicts.pages[0][page].fixes) {
    edits.insert(edits.end(), fix.edits.begin(), fix.edits.end());
  }
  return book.chapters[0].pages[page].source.saved_bytes_with(edits);
}

std::string Bench::faults_once_fixed() const {
  FileSet files = files_;
  files[book.chapters[0].original().source.path()] = fixed();
  Bench after(files);
  after.results = results;
  return lines_and_codes(after.book.diagnostics) + after.faults();
}

}  // namespace galley::testing
