// The in-process race: variant x workload, under Google Benchmark.
#pragma once

#include "bench/workloads.hpp"
#include "reports/records.hpp"
#include "solvers/registry.hpp"
#include "support/files.hpp"

namespace gridrace {

struct RaceOptions {
  std::string filter{};  // a regular expression that a name must contain; with a leading '-', must not
  int repetitions = 12;
  double seconds_each = 0.02;  // at least, for a repetition
  std::uint64_t seed = 1;
  std::size_t max_memory = kDefaultMaxMemory;
  fs::path findings_folder;
  std::function<void(std::string_view what, double done)> on_progress = [](std::string_view, double) {};
};

inline constexpr std::string_view kNoBenchmarks = R"({"context": {}, "benchmarks": []})";

// Returns Google Benchmark's JSON, and adds the skipped benchmarks, the thumbnails and any wrong answer to
// `record`. Grids are made, and answers are checked, outside the timer. Throws InputError if the filter
// leaves nothing.
std::string race(const Registry& registry, const std::vector<Workload>& workloads, const RaceOptions& options,
                 BenchRecord& record);

}  // namespace gridrace
