#include "reports/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

// The chance of any false alarm in one comparison, were the repetitions all that varied.
constexpr double kAlpha = 0.01;
// No benchmark drifts exactly as the calibration kernel does, so a change must also clear this share of the
// drift.
constexpr double kDriftDoubt = 0.5;

const Benchmark* named(const BenchRecord& record, const std::string& name) {
  const auto found = std::ranges::find(record.benchmarks, name, &Benchmark::name);
  return found == record.benchmarks.end() ? nullptr : &*found;
}

bool is_calibrated(const Benchmark& benchmark) {
  return benchmark.calibration.size() == benchmark.seconds.size();
}

// In units of the calibration kernel that ran beside each repetition.
std::vector<double> calibrated(const Benchmark& benchmark) {
  std::vector<double> values = benchmark.seconds;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] /= benchmark.calibration[i];
  return values;
}

std::vector<std::string> differences(const Provenance& before, const Provenance& after) {
  std::vector<std::string> warnings;
  const auto check = [&](std::string_view what, const auto& old_value, const auto& new_value) {
    if (old_value != new_value)
      warnings.push_back(concat(what, ": ", old_value, " then, ", new_value, " now"));
  };
  check("the machines differ in their CPU", before.machine.cpu, after.machine.cpu);
  check("the machines differ in their cores", before.machine.cores, after.machine.cores);
  check("the machines differ in their vector target", before.machine.vector_target,
        after.machine.vector_target);
  check("the compilers differ", before.machine.compiler, after.machine.compiler);
  check("the seeds differ, and so do the grids", before.seed, after.seed);
  return warnings;
}

std::string percent(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

}  // namespace

bool Comparison::regressed() const { return std::ranges::any_of(changes, &Change::slower); }

Comparison compare(const BenchRecord& before, const BenchRecord& after, double threshold_percent) {
  Comparison result{.threshold = threshold_percent, .warnings = differences(before.run, after.run)};
  std::vector<double> p_slower;
  std::vector<double> p_faster;
  std::vector<double> drifts;
  for (const Benchmark& now : after.benchmarks) {
    const Benchmark* then = named(before, now.name);
    if (then == nullptr) {
      result.came.push_back(now.name);
      continue;
    }
    if (const std::size_t repetitions = std::min(then->seconds.size(), now.seconds.size());
        repetitions < kLeastRepetitions) {
      throw InputError(concat(now.name, " has ", count_of(repetitions, "repetition"),
                              ", too few to judge; at least ", kLeastRepetitions,
                              " are needed, so run `gridrace bench` without --quick"));
    }
    const bool both_calibrated = is_calibrated(*then) && is_calibrated(now);
    const std::vector<double> old_times = both_calibrated ? calibrated(*then) : then->seconds;
    const std::vector<double> new_times = both_calibrated ? calibrated(now) : now.seconds;
    const double drift =
        both_calibrated ? drifts.emplace_back(median(now.calibration) / median(then->calibration)) : 1;
    const double doubt = std::exp(kDriftDoubt * std::abs(std::log(drift)));
    const Estimate ratio = ratio_of(new_times, old_times).estimate;
    result.changes.push_back({now.name,
                              median(then->seconds),
                              median(now.seconds),
                              {ratio.value, ratio.low / doubt, ratio.high * doubt}});
    p_slower.push_back(ratio_of(new_times, old_times, doubt).p_above);
    p_faster.push_back(ratio_of(old_times, new_times, doubt).p_above);
  }
  for (const Benchmark& then : before.benchmarks) {
    if (named(after, then.name) == nullptr) result.went.push_back(then.name);
  }
  if (result.changes.empty()) throw InputError("the two runs have no benchmark in common");
  if (!drifts.empty()) result.drift = median(drifts);

  const std::vector<bool> slower = holm(p_slower, kAlpha);
  const std::vector<bool> faster = holm(p_faster, kAlpha);
  const double limit = 1 + threshold_percent / 100;
  for (std::size_t i = 0; i < result.changes.size(); ++i) {
    Change& change = result.changes[i];
    change.slower = slower[i] && change.ratio.value > limit;
    change.faster = faster[i] && change.ratio.value < 1 / limit;
  }
  return result;
}

Document account_of(const Comparison& comparison) {
  std::vector<Row> rows{{"benchmark", "old", "new", "change", "95% interval", ""}};
  for (const Change& change : comparison.changes) {
    rows.push_back({change.name, duration(change.old_seconds), duration(change.new_seconds),
                    percent(change.ratio.value),
                    concat(percent(change.ratio.low), " to ", percent(change.ratio.high)),
                    change.slower   ? "SLOWER"
                    : change.faster ? "faster"
                                    : ""});
  }
  Document document;
  document.table(std::move(rows));
  if (!comparison.came.empty())
    document.paragraph(concat("Only in the new run (added): ", join(comparison.came, ", ")));
  if (!comparison.went.empty())
    document.paragraph(concat("Only in the old run (removed): ", join(comparison.went, ", ")));
  document.paragraph(comparison.drift
                         ? concat("The calibration kernel's time changed by ", percent(*comparison.drift),
                                  ", which is taken out of each change.")
                         : "The runs have no calibration, so the machine's drift is not taken out.");
  const auto slower = std::ranges::count_if(comparison.changes, &Change::slower);
  document.paragraph(fmt::format("{} of {} significantly slower by more than {}%.",
                                 slower == 0 ? "No regression: 0" : concat("REGRESSION: ", slower),
                                 count_of(comparison.changes.size(), "benchmark"), comparison.threshold));
  return document;
}

}  // namespace gridrace
