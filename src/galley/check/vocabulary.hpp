#pragma once

#include <string_view>

/// The words that decide what a number beside them is. White space parts the entries of a list,
/// and each is a regular expression.
namespace galley::vocabulary {

/// What a document numbers, in any letter case: "chapter 3".
inline constexpr std::string_view labels = R"(
  chapter chap\. ch\. (?:sub)?section sec\. appendix annex figure fig\. table tab\. listing
  equation eqn?\. formula exercise theorem lemma corollary proposition definition footnote
  page p\. line paragraph clause volume vol\. edition version revision issue)";

/// Labels that, in lower case, are verbs before one whole number: "it issues 12 warnings".
inline constexpr std::string_view counting_labels = "issues";

/// Labels that, in lower case, are quantities before a decimal: "a ball of volume 523.6".
inline constexpr std::string_view quantity_labels = "volume";

/// Labels only with a capital and a small number: "Step 2", unlike "step 330".
inline constexpr std::string_view small_labels = R"(
  Step Part Book Example Problem Question Answer Solution Algorithm Method Option Case Rule Item
  Note Tip Phase Stage Lesson Lecture Lab Demo Experiment Task Approach Attempt Tier Level No\.
  Remark Observation Conjecture Axiom Postulate Claim Fact Assumption Hypothesis Property Principle
  Scheme Plate Exhibit Diagram Chart Program Snippet Module Procedure Activity Project Assignment)";

/// Words that make an amount of the label after them: "cross section 3.2", "total volume 5".
inline constexpr std::string_view measuring_words =
    "cross conic total net gross mean average initial final unit cell molar specific water base";

/// Words that make an amount of the number that opens a heading: "3.5 Times Faster".
inline constexpr std::string_view heading_measures =
    "times x fold percent per.cent thousand million billion dozen orders.of";

/// After an ordinal, these make it a name: "4th-order".
inline constexpr std::string_view ranked_nouns =
    "order degree derivative edition ed century party law gen generation chapter";

/// Software and hardware whose name a version follows, in any letter case.
inline constexpr std::string_view products = R"(
  gcc g\+\+ clang clang\+\+ llvm msvc icc icx nvcc mingw xcode emscripten c\+\+ c\# libstdc\+\+
  libc\+\+ libc glibc musl binutils gdb lldb valgrind cmake meson bazel conan vcpkg ccache git
  doxygen graphviz gnuplot doctest catch2 googletest gtest fmt eigen qt gtk sdl sfml glfw box2d
  physx havok mujoco godot opengl webgl vulkan directx direct3d cuda opencl openmp opencv openssl
  python cpython numpy scipy matplotlib pytorch tensorflow java jdk kotlin scala perl php lua
  fortran matlab node\.js nodejs npm typescript ecmascript html css http tls usb pcie sqlite mysql
  postgresql redis docker kubernetes linux debian ubuntu fedora centos rhel freebsd macos ios
  android gnome kde firefox chromium katex mathjax pandoc quarto mdbook galley unicode posix gpl lgpl
  ryzen xeon epyc geforce rtx gtx radeon iphone playstation xbox)";

/// The same, for names that are also plain words.
inline constexpr std::string_view capitalised_products = R"(
  Windows Studio VS Boost Ninja Make Rust Go Swift Ruby Julia Node React Unity Unreal Engine Bullet
  Chrome Safari Edge Alpine Apache Core Pi Pentium Zen ES OS SDK NDK Server License Licence)";

inline constexpr std::string_view standards =
    "ISO IEC IEEE ANSI ECMA RFC PEP CWG LWG CVE GB/T JIS.X PR";

/// File name extensions and top-level domains.
inline constexpr std::string_view file_endings = R"(
  md txt rst tex pdf html? css jsx? tsx? json toml ya?ml xml ini cfg conf csv tsv dat log bin
  [ch]pp [ch]xx cc hh c h o so dll exe lib wasm py ipynb rs go java sh cmake patch diff
  png jpe?g gif svg webp mp[34] wav zip tar gz xz bz2 zst deb rpm docx? xlsx? pptx? gp dot
  com org net io dev edu gov cn)";

/// Nouns that show the number before them to be an amount.
inline constexpr std::string_view counted_nouns = R"(
  times percent steps substeps frames iterations runs cases tests samples rows points items
  elements calls errors warnings threads cycles seconds minutes hours bytes digits)";

inline constexpr std::string_view measure_words =
    "个 次 倍 步 帧 秒 米 厘米 毫 微 纳 千 万 亿 种 条 张 篇 份 项 位 行 列 度 分钟 小时 字节";

/// Words that only start like a measure word: "表 2 列出".
inline constexpr std::string_view false_measure_words = "列[出举] 位[于置] 步[骤长] 条件 种类 项目";

/// What "第 3" numbers in a document.
inline constexpr std::string_view chinese_divisions = "章 小?节 部分 篇 卷 册 页 行 题 版 课 讲 期";

inline constexpr std::string_view chinese_labels = R"(
  图 表 表格 式 例 章节 附录 练习 习题 问题 定理 引理 推论 定义 命题 算法 步骤 清单 代码 方程 实验 版本 脚注
  题 注 注记 公理 猜想 性质 程序 清單 圖 習題 例題)";

/// Words that only end like a label: "代表 3", "比例 0.5".
inline constexpr std::string_view false_chinese_labels =
    "[代发仪]表 [方模形格显隐样]式 [比实用]例 [地试意企]图 [关标下投浇]注 [做答]题";

}  // namespace galley::vocabulary
