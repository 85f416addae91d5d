// A benchmark run in words and tables.
#pragma once

#include "reports/document.hpp"
#include "reports/records.hpp"

namespace gridrace {

// Every figure of every benchmark, and those that were skipped.
Document bench_details(const BenchRecord& record);
// Each workload's speed-ups and winner.
Document bench_winners(const BenchRecord& record);
// The whole-process race; empty if there was none.
Document program_race(const BenchRecord& record);

}  // namespace gridrace
