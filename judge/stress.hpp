// Searches in stages, cheapest first, for an input on which a program fails.
#pragma once

#include <functional>

#include "judge/reduce.hpp"
#include "reports/records.hpp"

namespace gridrace {

struct StressOptions {
  double seconds = 20;  // for the search; shrinking comes on top
  std::uint64_t seed = 1;
  int jobs = 1;
  // Tried before all else. One whose name has "sanitizers" in it is tried with that build.
  std::vector<Probe> saved{};
  bool with_sanitizers = true;
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

struct StressResult {
  StressRecord record;             // without its findings
  std::optional<Failure> failure;  // confirmed and shrunk
};

StressResult stress(const Judge& judge, const StressOptions& options);

// A record that says who was judged, and nothing else yet.
StressRecord blank_record(const Judge& judge);
void note_usage(StressRecord& record, const Run& run);
Finding finding_of(const Problem& problem, const Failure& failure);

}  // namespace gridrace
