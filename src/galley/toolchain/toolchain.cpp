#include "galley/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "galley/base/response_files.hpp"
#include "galley/base/text.hpp"
#include "galley/toolchain/author_macros.hpp"
#include "galley/toolchain/compiler_messages.hpp"
#include "galley/toolchain/compiler_probe.hpp"
#include "galley/toolchain/packages.hpp"
#include "galley/toolchain/prebuilt.hpp"

namespace galley {
namespace {

const Texts runner_parts = {"main", "example", "frames", "hooks", "publish", "report"};
const Texts sanitizer_flags = {
    "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-g",
    // The standard library's own checks see what stays within an allocation, such as v[v.size()].
    "-U_GLIBCXX_ASSERTIONS", "-D_GLIBCXX_ASSERTIONS", "-U_LIBCPP_HARDENING_MODE",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"};

const Texts line_table_flags = {"-g1", "-gdwarf-4"};
const Built unbuildable{Built::Stage::library, {.snapshot = {.reliable = false}}};

bool is_shared_library(std::string_view word) {
  return !word.starts_with('-') && (word.ends_with(".so") || contains(word, ".so."));
}

/// An entry of `link` may be a flag, a file, or a library's bare name.
Texts link_arguments(const Config& config) {
  Texts arguments;
  for (const std::string& word : config.cpp.link) {
    const std::string before = arguments.empty() ? "" : arguments.back();
    const bool is_value = before == "-Xlinker" || (before.size() == 2 && before[0] == '-');
    if (is_value || word.starts_with('-') || word.starts_with('@')) {
      arguments.push_back(word);
    } else if (is_shared_library(word)) {
      arguments.push_back(config.root / word);  // The program will look for it by this path.
    } else if (contains(word, '/') || word.ends_with(".a") || word.ends_with(".o")) {
      arguments.push_back(path_from_root(config.root, word));
    } else {
      arguments.push_back("-l" + word);
    }
  }
  return arguments;
}

/// mold finds a symbol in any library, wherever it stands, and so must the usual linker.
Texts in_any_order(Texts link) {
  const auto has_group = [](const std::string& word) {
    return contains_any(word, {"-start-group", "-("});
  };
  if (link.size() < 2 || std::ranges::any_of(link, has_group)) return link;
  return concat({{"-Wl,--start-group"}, link, {"-Wl,--end-group"}});
}

/// Lets a program find, from its chapter's folder, the shared libraries that it was linked with.
Texts library_path(const fs::path& root, const Texts& link) {
  Texts folders;
  for (const std::string& folder : option_values(link, "-L")) folders.push_back(root / folder);
  for (const std::string& word : link) {
    if (is_shared_library(word)) folders.push_back(fs::path(word).parent_path());
  }
  if (folders.empty()) return {};
  if (const char* const inherited = std::getenv("LD_LIBRARY_PATH")) folders.emplace_back(inherited);
  return {"LD_LIBRARY_PATH=" + join(folders, ":")};
}

template <class Future>
bool is_ready(const Future& future, std::chrono::milliseconds patience = {}) {
  return future.wait_for(patience) == std::future_status::ready;
}

CompileJob prelude_job(const Compiler& compiler) {
  CompileJob job = own_code_job(compiler, "prelude.hpp");
  job.flags_before = {"-O0"};
  return job;
}

BookFlags book_flags(const Config& config, Builder& builder) {
  const auto expanded = [&](const Texts& flags) {
    ExpandedFlags all = expand_response_files(flags, config.root);
    for (const std::string& file : all.files)
      builder.input_cache().state_of({Input::Kind::file, file});  // So that a preview watches it.
    return std::move(all.flags);
  };
  const PackageFlags packages = package_flags(config.cpp.packages, builder);
  BookFlags flags{.compile = {standard_flag(config), "-ffp-contract=off"},
                  .link = in_any_order(expanded(concat({link_arguments(config), packages.link})))};
  for (const std::string& folder : config.cpp.include) {
    flags.compile.push_back("-I" + path_from_root(config.root, folder));
  }
  flags.compile = expanded(concat({flags.compile, packages.compile, config.cpp.flags}));
  for (const std::string& pattern : config.cpp.sources) {
    builder.input_cache().state_of({Input::Kind::glob, pattern});  // So that a preview watches it.
    const std::vector<fs::path> matches = glob_files(config.root, pattern);
    if (matches.empty()) {
      throw Fatal("no-sources", fmt::format("no file matches \"{}\"", pattern),
                  {"`sources` under [cpp] in book.toml takes patterns from the book's root"});
    }
    for (const fs::path& match : matches) {
      add_once(flags.sources, path_from_root(config.root, match));
    }
  }
  return flags;
}

}  // namespace

std::string standard_flag(const Config& config) {
  // Clang before 17 knows C++23 only by its draft name, which every compiler still takes.
  return "-std=" + replace_all(config.cpp.standard, "++23", "++2b");
}

CompileJob source_job(const std::string& file) { return {.file = file, .flags_before = {"-O2"}}; }

CompileJob written_job(const WrittenUnit& unit) {
  CompileJob job = source_job(unit.file->path);
  job.written = unit.reads;
  // Half-way through a chapter, a function that no snippet calls may lack what it needs.
  append(job.flags_after, {"-ffunction-sections", "-fdata-sections"});
  return job;
}

Toolchain::Toolchain(const Config& config, const Configuration& configuration,
                     BuildContext& context, std::size_t unit_count,
                     std::string_view prelude_includes)
    : context_(context),
      builder_(config.root, context.cache, context.jobs),
      flags_(book_flags(config, builder_)),
      free_slots_(std::max(context.jobs, 1)) {
  const Texts all = concat({flags_.compile, flags_.link});
  if (std::ranges::count(all, "-static") > 0) {
    throw Fatal("bad-config", "snippets cannot be linked with -static",
                {"Galley learns which variables a snippet reads through the shared C library"});
  }
  const Texts extra =
      concat({configuration.flags, configuration.sanitize ? sanitizer_flags : Texts{}});
  compiler_ = probe_compiler(
      builder_, configuration.compiler.empty() ? config.cpp.compiler : configuration.compiler,
      concat({flags_.compile, extra}), config.cpp.launcher);
  if (compiler_.abi.starts_with("DOCTEST")) {
    throw Fatal("missing-tool", "the compiler finds no <doctest/doctest.h>, which snippets need",
                {"install the package doctest-dev"});
  }
  if (!config.cpp.prelude.empty())
    prelude_.emplace(compiler_, config.root, config.cpp.prelude, prelude_includes);
  identity_ = Key(compiler_.identity)
                  .add_all(flags_.link)
                  .add_all(flags_.sources)
                  .add(prelude_ ? prelude_->text() : "")
                  .digest();
  environment_ = library_path(config.root, all);
  is_sanitized_ = std::ranges::any_of(concat({all, extra}), [](const std::string& flag) {
    return flag.starts_with("-fsanitize=") || contains(flag, "ubsan");
  });
  if (configuration.sanitize) {
    // The user's own options could turn a report into a pass.
    append(environment_, {"ASAN_OPTIONS=detect_stack_use_after_return=1:color=never",
                          "UBSAN_OPTIONS=print_stacktrace=1:color=never", "LSAN_OPTIONS="});
  }
  runner_is_prebuilt_ = can_link_prebuilt(compiler_, "runner") &&
                        std::ranges::none_of(compiler_.macros, [](const auto& macro) {
                          return configures_doctest(macro.first);
                        });
  // A second build of a small book means that someone is editing it.
  const bool is_being_edited = compiler_.known_before && extra.empty() && unit_count > 0;
  wants_precompiled_ = (unit_count >= units_worth_precompiling || is_being_edited || prelude_) &&
                       can_precompile(compiler_);
}

Toolchain::Slot Toolchain::take_slot() {
  std::unique_lock lock(slots_mutex_);
  slot_freed_.wait(lock, [this] { return free_slots_ > 0; });
  --free_slots_;
  const auto give_back = [this](void*) {
    const std::lock_guard guard(slots_mutex_);
    ++free_slots_;
    slot_freed_.notify_one();
  };
  return {this, give_back};
}

Product Toolchain::compile_in_slot(const CompileJob& job, const std::string& title) {
  const Slot slot = take_slot();
  context_.progress("compiling " + title);
  return builder_.compile(compiler_, job);
}

std::vector<Product> Toolchain::compile_shared() {
  std::vector<CompileJob> jobs = map_each(flags_.sources, source_job);
  for (const std::string& part : runner_is_prebuilt_ ? Texts{} : runner_parts) {
    jobs.push_back(own_code_job(compiler_, "runner/" + part + ".cpp",
                                {"-O0", "-w", "-fexceptions", "-fno-lto"}));
  }
  std::vector<Product> objects(jobs.size());
  parallel_for(jobs.size(), context_.jobs, [&](std::size_t i) {
    objects[i] = compile_in_slot(jobs[i], i < flags_.sources.size() ? jobs[i].file : "the runner");
  });
  return objects;
}

// Units do not wait for the header: while it is being made, the other cores compile without it.
void Toolchain::start_precompiling() {
  auto known = prebuilt_prelude(builder_, compiler_, "prelude.hpp");
  if (!known && !wants_precompiled_) return;
  if (!known) known = builder_.find_precompiled(compiler_, prelude_job(compiler_));
  if (known) {
    std::promise<Product> ready;
    ready.set_value(std::move(*known));
    precompiled_ = ready.get_future();
    return;
  }
  precompiled_ = std::async(std::launch::async, [this, held = take_slot()]() mutable {
    const Slot slot = std::move(held);
    return builder_.precompile(compiler_, prelude_job(compiler_));
  });
}

const Product* Toolchain::precompiled_if_ready() {
  if (!precompiled_.valid() || !is_ready(precompiled_)) return nullptr;
  return precompiled_.get().file ? &precompiled_.get() : nullptr;
}

// The library has no use for the header, so it is the better work while that is being made.
void Toolchain::give_way_to_library() const {
  while (precompiled_.valid() && !is_ready(precompiled_) &&
         !is_ready(shared_objects_, std::chrono::milliseconds(10))) {
  }
}

void Toolchain::start_shared_work() {
  std::call_once(shared_work_started_, [this] {
    if (can_precompile(compiler_) && !prelude_) start_precompiling();
    shared_objects_ = std::async(std::launch::async, [this] { return compile_shared(); });
  });
}

const Prelude* Toolchain::prelude() {
  if (!prelude_) return nullptr;
  std::call_once(prelude_compiled_, [this] {
    const Slot slot = take_slot();
    prelude_->compile(builder_, wants_precompiled_);
  });
  return &*prelude_;
}

Product Toolchain::compile_once(const CompileJob& job) {
  std::unique_lock lock(compiled_mutex_);
  std::shared_future<Product>& known = compiled_[compile_key(compiler_, job).digest()];
  if (!known.valid()) {
    known = std::async(std::launch::deferred, [this, job] {
      return compile_in_slot(job, job.file.empty() ? "the program" : job.file);
    });
  }
  const std::shared_future<Product> product = known;
  lock.unlock();
  return product.get();
}

Product Toolchain::compile_unit(const CompileUnit& unit, const Prelude* authors) {
  context_.progress("compiling " + unit.title);
  CompileJob job{.text = own_code(compiler_, "prelude.hpp", unit.includes) + unit.text,
                 .flags_before = {unit.optimised ? "-O2" : "-O0", "-isystem", resource("")},
                 .quote_folder = unit.folder,
                 .precompiled = authors ? authors->precompiled() : precompiled_if_ready(),
                 .written = unit.written.included};
  if (authors != nullptr) job.text.insert(0, authors->text());
  if (unit.optimised || unit.has_line_tables) job.precompiled = nullptr;
  if (unit.drops_unused) job.flags_after = {"-ffunction-sections", "-fdata-sections"};
  if (unit.has_line_tables) append(job.flags_after, line_table_flags);
  return builder_.compile(compiler_, job);
}

Built Toolchain::build(const CompileUnit& unit) {
  start_shared_work();
  const Prelude* const authors = unit.program ? nullptr : prelude();
  if (authors != nullptr && !authors->compiles()) return unbuildable;

  std::vector<CompileJob> jobs = map_each(unit.written.linked, written_job);
  if (unit.program) jobs.insert(jobs.begin(), *unit.program);
  std::vector<Product> objects(jobs.size());
  parallel_for(jobs.size(), context_.jobs, [&](std::size_t i) {
    if (unit.has_line_tables) append(jobs[i].flags_after, line_table_flags);
    objects[i] = compile_once(jobs[i]);
  });
  for (Product& object : objects) {
    if (!object.file) return {Built::Stage::compiling, std::move(object)};
  }

  if (!unit.program) give_way_to_library();
  Slot slot = take_slot();
  if (!unit.program) objects.insert(objects.begin(), compile_unit(unit, authors));
  if (!objects.front().file) return {Built::Stage::compiling, std::move(objects.front())};
  return link(unit, std::move(objects), std::move(slot));
}

Built Toolchain::link(const CompileUnit& unit, std::vector<Product> objects, Slot slot) {
  // Keeping the slot where there is nothing to wait for lets a chapter finish before others start.
  if (unit.has_lab || !is_ready(shared_objects_)) slot.reset();
  LinkJob job{.objects = std::move(objects), .fast_linker = !unit.expected_to_fail};
  append(job.objects, shared_objects_.get());
  if (unit.has_lab) {
    const std::lock_guard guard(lab_mutex_);
    if (!lab_) lab_ = prebuilt_object(builder_, compiler_, "runner", "lab.o");
    if (!lab_) {
      lab_ = compile_in_slot(own_code_job(compiler_, "lab.cpp", {"-O0", "-w", "-std=c++20"}),
                             "the lab runtime");
    }
    job.objects.push_back(*lab_);
  }
  for (const Product& each : job.objects) {
    if (!each.file) return unbuildable;
  }
  for (const std::string& part : runner_is_prebuilt_ ? runner_parts : Texts{}) {
    job.arguments.push_back(compiled_resource("runner/" + part + ".o"));
  }
  job.arguments =
      concat({job.arguments,
              flags_.link,
              {"-Wl,--wrap=main,--wrap=_ZNSt13random_device9_M_getvalEv", "-pthread", "-ldl"}});
  job.may_drop_unused = !unit.written.linked.empty() && (!unit.program || unit.drops_unused);
  if (unit.drops_unused && !job.may_drop_unused) job.arguments.emplace_back("-Wl,--gc-sections");
  if (!slot) slot = take_slot();
  Product program = builder_.link(compiler_, job);
  if (program.file) program.messages = job.objects.front().messages;
  return {program.file ? Built::Stage::done : Built::Stage::linking, std::move(program)};
}

void Toolchain::wait_for_shared_work() {
  if (precompiled_.valid()) precompiled_.wait();
  if (shared_objects_.valid()) shared_objects_.wait();
}

Diagnostics Toolchain::library_faults() {
  std::vector<Product> objects;
  if (shared_objects_.valid()) objects = shared_objects_.get();
  if (lab_) objects.push_back(*lab_);
  Diagnostics faults = prelude_ ? prelude_->faults() : Diagnostics{};
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].file) continue;
    const std::string source = i < flags_.sources.size() ? flags_.sources[i] : "";
    append(faults, source_faults(builder_.root(), source, objects[i].messages));
  }
  for (Diagnostic& fault : faults) {
    if (const auto note = macro_note(compiler_, fault.location)) fault.notes.push_back(*note);
  }
  return faults;
}

}  // namespace galley
