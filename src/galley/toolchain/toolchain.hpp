#pragma once

#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <map>
#include "galley/base/build_context.hpp"
#include "galley/base/diagnostic.hpp"
#include "galley/model/config.hpp"
#include "galley/toolchain/builder.hpp"
#include "galley/toolchain/prelude.hpp"

namespace galley {

/// The book's [cpp] settings as a compiler takes them. Paths inside the book are from its root.
struct BookFlags {
  std::vector<std::string> compile;  ///< All but the default level of optimisation.
  std::vector<std::string> link;
  std::vector<std::string> sources;
};

std::string standard_flag(const Config& config);
/// How one of the book's `sources` is compiled.
CompileJob source_job(const std::string& file);
/// Likewise for a file that the book writes: as the reader will compile it, with nothing of
/// Galley's.
CompileJob written_job(const WrittenUnit& unit);

/// Generated code that is to become a program.
struct CompileUnit {
  std::string includes;  ///< What Galley adds for it. These come after the prelude, before `text`.
  std::string text;
  std::string folder;  ///< Of its chapter, from the book's root.
  std::string title;   ///< For the progress line.
  bool optimised = false;
  bool has_lab = false;
  bool expected_to_fail = false;
  bool drops_unused = false;  ///< What nothing calls need not link.
  WrittenView written;
  /// A whole program, which is compiled as it is in place of `text`.
  std::optional<CompileJob> program;
  bool has_line_tables = false;  ///< So that an address can be traced to its line.
};

/// A program, or the stage at which making it failed and the messages that say why.
struct Built {
  enum class Stage : char {
    compiling = 'c',  ///< Failed there.
    library = 'b',    ///< The book's sources or its prelude do not compile.
    linking = 'l',
    done = 'd',
  };

  Stage stage = Stage::done;
  Product product;  ///< The messages of a program are the warnings about its unit.

  [[nodiscard]] bool ok() const { return stage == Stage::done; }
  /// For a fault in the unit's own code.
  [[nodiscard]] bool is_refused() const { return !ok() && stage != Stage::library; }
};

/// Makes programs of units, under one configuration. What they share (the book's library, the
/// runner, the precompiled header) is made when the first one is asked for. Any thread may call.
class Toolchain {
 public:
  /// Held while a tool or a case runs, so that no more than `jobs` run at once.
  using Slot = std::shared_ptr<void>;

  /// `unit_count` is about how many units a build with an empty cache compiles, and
  /// `prelude_includes` are the lines that Galley adds for the author's prelude. Throws Fatal for
  /// settings that cannot work, such as an unknown package or a missing compiler.
  Toolchain(const Config& config, const Configuration& configuration, BuildContext& context,
            std::size_t unit_count, std::string_view prelude_includes = {});
  ~Toolchain() { wait_for_shared_work(); }

  Built build(const CompileUnit& unit);
  /// Compiles once, however many threads ask.
  Product compile_once(const CompileJob& job);
  Slot take_slot();
  void wait_for_shared_work();
  /// What the book's own sources do wrong, as far as this build had to compile them.
  Diagnostics library_faults();
  /// Null without a prelude of the author's. Waits until it has been compiled.
  const Prelude* prelude();

  Builder& builder() { return builder_; }
  [[nodiscard]] const Compiler& compiler() const { return compiler_; }
  [[nodiscard]] const BookFlags& flags() const { return flags_; }
  /// Changes with any setting that could change a program.
  [[nodiscard]] const std::string& identity() const { return identity_; }
  /// By Galley, or by a flag of the book's.
  [[nodiscard]] bool is_sanitized() const { return is_sanitized_; }
  /// NAME=VALUE, for running a program.
  [[nodiscard]] const std::vector<std::string>& environment() const { return environment_; }

 private:
  void start_shared_work();
  void start_precompiling();
  void give_way_to_library() const;
  std::vector<Product> compile_shared();
  Product compile_in_slot(const CompileJob& job, const std::string& title);
  Product compile_unit(const CompileUnit& unit, const Prelude* authors);
  Built link(const CompileUnit& unit, std::vector<Product> objects, Slot slot);
  const Product* precompiled_if_ready();

  BuildContext& context_;
  Builder builder_;
  BookFlags flags_;
  Compiler compiler_;
  std::string identity_;
  std::vector<std::string> environment_;
  bool is_sanitized_ = false;
  bool runner_is_prebuilt_ = false;
  bool wants_precompiled_ = false;
  // Not std::counting_semaphore, which can miss a wake-up in the library of GCC 12.
  int free_slots_;
  std::mutex slots_mutex_;
  std::condition_variable slot_freed_;
  std::once_flag shared_work_started_;
  std::mutex compiled_mutex_;
  std::map<std::string, std::shared_future<Product>> compiled_;  ///< By compile_key.
  std::mutex lab_mutex_;
  std::optional<Product> lab_;
  std::optional<Prelude> prelude_;
  std::once_flag prelude_compiled_;
  std::shared_future<Product> precompiled_;
  std::shared_future<std::vector<Product>> shared_objects_;  ///< The sources, then the runner.
};

}  // namespace galley
