#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/lists.hpp"
#include "galley/base/process.hpp"
#include "galley/base/text.hpp"
#include "galley/inputs/input_cache.hpp"
#include "galley/model/written.hpp"

namespace galley {

/// Where each macro that a book's flags define comes from, by name: "the flag -DN=8".
using AuthorMacros = std::map<std::string, std::string>;

/// A compiler together with the flags that decide what it finds and makes.
struct Compiler {
  fs::path program;
  std::vector<std::string> flags;
  std::string launcher;  ///< Such as ccache; looked up when first needed.
  std::string version;   ///< "GCC 12.2.0"
  bool is_clang = false;
  std::string abi;                   ///< See book/runner/abi.hpp.
  std::vector<std::string> folders;  ///< Where it looks for headers, in order.
  AuthorMacros macros;
  std::string identity;       ///< Changes with any of the above, or the environment.
  bool known_before = false;  ///< An earlier build used it.
};

/// An object, a program or a precompiled header; or the messages that say why there is none.
struct Product {
  std::optional<fs::path> file;
  std::string messages;  ///< With a file, the warnings.
  Snapshot snapshot;     ///< Of all that went into it.
  std::string id;        ///< For Builder::find_product.
};

struct CompileJob {
  std::string file;  ///< From the book's root, or absolute. If empty, `text` is compiled.
  std::string text;
  std::vector<std::string> flags_before;  ///< Defaults, which the compiler's own flags override.
  std::vector<std::string> flags_after;
  std::string quote_folder;  ///< Searched first for `#include "…"`.
  /// The header that the source includes first. It changes only how long the compiler takes.
  const Product* precompiled = nullptr;
  /// Files that are not on disk. They are found before any that are, and `file` may be one.
  WrittenFiles written;
};

struct LinkJob {
  std::vector<Product> objects;
  std::vector<std::string> arguments;  ///< After the objects.
  bool fast_linker = true;             ///< Try mold first, if it is installed.
  /// False for a linker that cannot list the files that it read, as wasm-ld cannot.
  bool lists_inputs = true;
  /// If the link fails as it is, what nothing calls is dropped. Only the usual linker is asked to,
  /// since mold would then pass over a function that is defined twice.
  bool may_drop_unused = false;
};

/// Runs compilers, in the book's root, through the cache. Any thread may call.
class Builder {
 public:
  Builder(const fs::path& root, Cache& cache, int jobs = 1)
      : root_(root), cache_(cache), input_cache_(root, cache, jobs) {}

  Product compile(const Compiler& compiler, const CompileJob& job);
  std::optional<Product> find_compiled(const Compiler& compiler, const CompileJob& job);
  /// Precompiles a header for jobs that include it first, and have the same flags.
  Product precompile(const Compiler& compiler, const CompileJob& job);
  std::optional<Product> find_precompiled(const Compiler& compiler, const CompileJob& job);
  Product link(const Compiler& compiler, const LinkJob& job);
  std::optional<fs::path> find_product(const std::string& id);

  /// Runs a tool in the root, with its messages in English.
  Outcome run_tool(std::vector<std::string> arguments,
                   std::function<void(const Access&)> on_access = {});
  /// A new name in the scratch folder.
  fs::path scratch_path(std::string_view suffix);

  [[nodiscard]] const fs::path& root() const { return root_; }
  Cache& cache() { return cache_; }
  InputCache& input_cache() { return input_cache_; }

 private:
  std::optional<Product> find(const Key& key);
  Product keep(const Key& key, Snapshot snapshot, const Outcome& outcome, const fs::path& made);
  Product run_compiler(const Key& key, const Compiler& compiler, const CompileJob& job,
                       const fs::path& output);
  Snapshot snapshot_sources(const Compiler& compiler, const CompileJob& job, const fs::path& source,
                            const fs::path& depfile, const Texts& flags);
  /// Puts the files in a new scratch folder.
  fs::path write_out(const WrittenFiles& files);

  fs::path root_;
  Cache& cache_;
  InputCache input_cache_;
};

/// Precompiling a header costs about as much as it saves on this many units.
inline constexpr std::size_t units_worth_precompiling = 4;
/// A launcher may compile elsewhere, and a forced include would come before the header.
bool can_precompile(const Compiler& compiler);

/// All that a job depends on, but for the files that it reads from disk.
Key compile_key(const Compiler& compiler, const CompileJob& job);

}  // namespace galley
