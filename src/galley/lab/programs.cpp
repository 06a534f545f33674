#include "galley/lab/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <future>
#include <map>
#include <string_view>

#include "galley/run/run.hpp"
#include "galley/toolchain/author_macros.hpp"
#include "galley/toolchain/compiler_messages.hpp"
#include "galley/toolchain/compiler_probe.hpp"
#include "galley/toolchain/prebuilt.hpp"
#include "galley/toolchain/toolchain.hpp"

namespace galley::lab {
namespace {

constexpr std::string_view lab_prelude = "lab/prelude.hpp";
constexpr std::string_view lab_signature = "void galley_lab()";

constexpr std::size_t most_causes = 3;

/// The stack comes first, so that running off it traps; it is as large as a native one.
const Texts web_link_flags = {
    "-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=8388608",
    "-Wl,--max-memory=1073741824"};

/// Of the book's flags, those that say what its code means. The rest are for this machine only.
Texts web_flags(const Texts& native, const std::string& target) {
  constexpr std::string_view with_value[] = {"-I",      "-D",       "-U",       "-isystem",
                                             "-iquote", "-include", "-imacros", "-idirafter"};
  constexpr std::string_view alone[] = {"-fwrapv", "-fno-strict-aliasing", "-funsigned-char",
                                        "-fsigned-char", "-fno-char8_t"};
  Texts flags = {"--target=" + target, "-ffp-contract=off", "-w"};
  for (std::size_t i = 0; i < native.size(); ++i) {
    const std::string& flag = native[i];
    if (is_among(flag, with_value) && i + 1 < native.size()) {
      append(flags, {flag, native[++i]});
    } else if (flag.starts_with("-std=") || is_among(flag, alone) ||
               std::ranges::any_of(with_value,
                                   [&](auto start) { return flag.starts_with(start); })) {
      flags.push_back(flag);
    }
  }
  return flags;
}

/// The compiler and the objects for this machine, or for WebAssembly.
struct Target {
  Compiler compiler;
  std::string_view manner;  ///< Completes "compiled" in a message.
  std::string prebuilt;     ///< The folder of Galley's that may have the runtime.
  std::string runtime_level;
  std::string lab_level;
  std::shared_future<Product> precompiled;  ///< Made when it is first asked for.
  Product runtime;
  std::vector<Product> library;
  std::vector<Product> labs;
  std::map<Texts, Product> written;  ///< By the names of the files that each reads.
};

class ProgramBuilder {
 public:
  ProgramBuilder(const Book& book, const std::vector<Address>& addresses, const WebTools& tools,
                 BuildContext& context)
      : book_(book),
        addresses_(addresses),
        context_(context),
        toolchain_(book.config, {}, context, 0),
        native_{toolchain_.compiler(), "outside doctest", "runner", "-O0", "-O0"},
        web_{probe_compiler(builder_, tools.compiler.string(),
                            web_flags(flags_.compile, tools.target)),
             "for WebAssembly", tools.target, "-Os", "-O2"} {
    for (const auto [chapter, snippet] : addresses)
      units_.push_back(lab_source(book, book.chapters[chapter], snippet, lab_signature));
    for (Target* target : {&web_, &native_}) {
      if (!can_precompile(target->compiler)) continue;
      target->precompiled =
          std::async(std::launch::deferred, [this, target] { return precompile(*target); });
    }
  }

  void compile_all() {
    std::vector<std::function<void()>> steps;
    const auto add = [&](const Target& target, Product& product, CompileJob job) {
      steps.emplace_back([this, &target, &product, own = std::move(job)] {
        context_.progress("compiling the labs");
        product = builder_.compile(target.compiler, own);
      });
    };
    const auto add_lab = [&](Target& target, std::size_t lab) {
      steps.emplace_back([this, &target, lab] {
        context_.progress("compiling the labs");
        target.labs[lab] = compile_lab(target, units_[lab]);
      });
    };
    // The slowest go first. The first lab makes the precompiled header, which the others wait for.
    for (Target* target : {&web_, &native_}) {
      target->runtime = prebuilt_object(builder_, target->compiler, target->prebuilt, "runtime.o")
                            .value_or(Product{});
      if (!target->runtime.file) add(*target, target->runtime, runtime_job(*target));
      target->labs.resize(addresses_.size());
      add_lab(*target, 0);
    }
    for (Target* target : {&web_, &native_}) {
      target->library.resize(flags_.sources.size());
      for (std::size_t i = 0; i < addresses_.size(); ++i) {
        for (const WrittenUnit& source : units_[i].written.linked) {
          const auto [object, is_new] = target->written.try_emplace(identity_of(source));
          if (is_new) add(*target, object->second, written_job(source));
        }
      }
      for (std::size_t i = 0; i < flags_.sources.size(); ++i) {
        add(*target, target->library[i], source_job(flags_.sources[i]));
      }
    }
    for (Target* target : {&web_, &native_}) {
      for (std::size_t i = 1; i < addresses_.size(); ++i) add_lab(*target, i);
    }
    parallel_for(steps.size(), context_.jobs, [&](std::size_t i) { steps[i](); });
    for (const Target* target : {&web_, &native_}) {
      if (target->runtime.file) continue;
      throw Fatal("compiler-failed", target->compiler.version + " cannot compile the lab runtime",
                  {parse_compiler_errors(target->runtime.messages).front().text});
    }
  }

  std::optional<Programs> link(std::size_t lab, Diagnostics& faults) {
    std::optional<Product> web = link_for_web(lab, {}, faults);
    if (!web) web = link_for_web(lab, compile_cut_down(lab), faults);
    if (!web) return std::nullopt;
    if (!native_.labs[lab].file) {
      faults = compile_faults(native_, lab, native_.labs[lab]);
      return std::nullopt;
    }
    const Product native = builder_.link(
        native_.compiler,
        {objects(native_, lab), concat({flags_.link, {"-pthread", "-Wl,--gc-sections"}})});
    if (!native.file) {
      faults = {link_fault(native_, lab, native)};
      return std::nullopt;
    }
    return Programs{*native.file, *web->file, native.id + web->id, toolchain_.environment()};
  }

 private:
  std::optional<Product> link_for_web(std::size_t lab, const LabCuts& cuts, Diagnostics& faults) {
    if (!web_.labs[lab].file) {
      faults = compile_faults(web_, lab, web_.labs[lab], cuts);
      return std::nullopt;
    }
    Product web = builder_.link(web_.compiler, {.objects = objects(web_, lab),
                                                .arguments = web_link_flags,
                                                .fast_linker = false,
                                                .lists_inputs = false});
    faults = web.file ? Diagnostics{} : Diagnostics{link_fault(web_, lab, web)};
    return web.file ? std::optional(std::move(web)) : std::nullopt;
  }

  /// The chapter may use what WebAssembly lacks, as long as the lab does not. The native program
  /// stays whole, so the comparison of the two shows a cut that mattered.
  LabCuts compile_cut_down(std::size_t lab) {
    const Chapter& chapter = book_.chapters[addresses_[lab].chapter];
    const std::size_t snippet = addresses_[lab].snippet;
    Product& object = web_.labs[lab];
    LabCuts cuts{.unnamed = true};
    do {
      object = compile_lab(web_, lab_source(book_, chapter, snippet, lab_signature, cuts));
    } while (!object.file && cut_what_failed(book_, chapter, snippet, object.messages, cuts));
    return cuts;
  }

  /// Has no file where making one would not pay.
  Product precompile(const Target& target) {
    if (auto shipped = prebuilt_prelude(builder_, target.compiler, lab_prelude))
      return std::move(*shipped);
    if (addresses_.size() < units_worth_precompiling) return {};
    CompileJob job = own_code_job(target.compiler, lab_prelude, {"-w"});
    job.flags_before = {target.lab_level};
    return builder_.precompile(target.compiler, job);
  }

  Product compile_lab(const Target& target, const CompileUnit& unit) {
    CompileJob job = lab_job(target, unit);
    if (auto known = builder_.find_compiled(target.compiler, job)) return std::move(*known);
    if (target.precompiled.valid() && target.precompiled.get().file)
      job.precompiled = &target.precompiled.get();
    return builder_.compile(target.compiler, job);
  }

  static Texts identity_of(const WrittenUnit& source) {
    return WrittenView{.linked = {source}}.identity();
  }

  static CompileJob runtime_job(const Target& target) {
    return own_code_job(target.compiler, "lab/runtime.cpp",
                        {target.runtime_level, "-w", "-std=c++20"});
  }

  static CompileJob lab_job(const Target& target, const CompileUnit& unit) {
    // The lab also runs as an ordinary case, which has seen any warnings.
    return {.text = own_code(target.compiler, lab_prelude, unit.includes) + unit.text,
            .flags_before = {target.lab_level, "-isystem", resource("")},
            .flags_after = {"-w"},
            .quote_folder = unit.folder,
            .written = unit.written.included};
  }

  /// A source that does not compile for WebAssembly matters only to a lab that needs it.
  [[nodiscard]] std::vector<Product> objects(const Target& target, std::size_t lab) const {
    std::vector<Product> all{target.labs[lab], target.runtime};
    append(all, target.library);
    for (const WrittenUnit& source : units_[lab].written.linked)
      all.push_back(target.written.at(identity_of(source)));
    std::erase_if(all, [](const Product& object) { return !object.file; });
    return all;
  }

  [[nodiscard]] Location locate(std::size_t lab) const {
    return book_.chapters[addresses_[lab].chapter].snippets[addresses_[lab].snippet].location();
  }

  [[nodiscard]] Diagnostics compile_faults(const Target& target, std::size_t lab,
                                           const Product& failed, const LabCuts& cuts = {}) const {
    const auto [chapter, snippet] = addresses_[lab];
    Diagnostics faults =
        lab_source_faults(book_, book_.chapters[chapter], snippet, failed.messages, cuts);
    for (Diagnostic& fault : faults) {
      fault.code = "lab-compile";
      fault.message = fmt::format("compiled {}: {}", target.manner, fault.message);
      fault.notes.push_back(fmt::format(
          "the lab at {} is compiled with the chapter's includes and the `defs` before it",
          describe_location(locate(lab))));
    }
    for (std::size_t i = 0; i < cuts.causes.size() && i < most_causes; ++i)
      faults.front().notes.push_back("left out, since it does not compile: " + cuts.causes[i]);
    return faults;
  }

  [[nodiscard]] Diagnostic link_fault(const Target& target, std::size_t lab,
                                      const Product& failed) const {
    Diagnostic fault = error_at(locate(lab), "lab-link",
                                fmt::format("the lab does not link {}: {}", target.manner,
                                            parse_linker_errors(failed.messages).front()));
    for (std::size_t i = 0; i < target.library.size(); ++i) {
      if (target.library[i].file) continue;
      fault.notes.push_back(
          fmt::format("{} does not compile {}: {}", flags_.sources[i], target.manner,
                      parse_compiler_errors(target.library[i].messages).front().text));
    }
    for (const WrittenUnit& source : units_[lab].written.linked) {
      const Product& object = target.written.at(identity_of(source));
      if (object.file) continue;
      const Diagnostic cause = compile_faults(target, lab, object).front();
      fault.notes.push_back(describe_location(cause.location) + ": " + cause.message);
    }
    fault.notes.emplace_back(
        "a lab can use `sources` that have no `main` or TEST_CASE, but not the libraries of `link` or `packages`");
    return fault;
  }

  const Book& book_;
  const std::vector<Address>& addresses_;
  BuildContext& context_;
  Toolchain toolchain_;
  Builder& builder_ = toolchain_.builder();
  const BookFlags& flags_ = toolchain_.flags();
  Target native_;
  Target web_;
  std::vector<CompileUnit> units_;  ///< One for each address.
};

}  // namespace

std::vector<std::optional<Programs>> build_programs(const Book& book,
                                                    const std::vector<Address>& addresses,
                                                    const WebTools& tools, BuildContext& context,
                                                    Diagnostics& diagnostics) {
  ProgramBuilder builder(book, addresses, tools, context);
  builder.compile_all();
  std::vector<std::optional<Programs>> programs(addresses.size());
  std::vector<Diagnostics> faults(addresses.size());
  parallel_for(addresses.size(), context.jobs,
               [&](std::size_t i) { programs[i] = builder.link(i, faults[i]); });
  for (Diagnostics& own : faults) append(diagnostics, std::move(own));
  return programs;
}

}  // namespace galley::lab
