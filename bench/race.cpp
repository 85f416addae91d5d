#include "bench/race.hpp"

#include <benchmark/benchmark.h>
#include <regex.h>

#include <deque>
#include <sstream>
#include <utility>

#include "bench/calibration.hpp"
#include "reports/picture.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verify/findings.hpp"

namespace gridrace {
namespace {

// An instance on which the baseline needs more states than this is drawn again, for puzzles whose states
// explode.
constexpr std::uint64_t kStateBudget = 4'000'000;
constexpr std::size_t kMemoryForStateBudget = std::size_t{320} << 20;
constexpr int kMostDraws = 8;

class Filter {
 public:
  explicit Filter(const std::string& pattern) : negated_(pattern.starts_with('-')) {
    if (::regcomp(&regex_, pattern.c_str() + (negated_ ? 1 : 0), REG_EXTENDED | REG_NOSUB) != 0) {
      throw InputError(concat("--filter: ", excerpt(pattern), " is not a regular expression"));
    }
  }
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { ::regfree(&regex_); }

  bool admits(const std::string& name) const {
    return (::regexec(&regex_, name.c_str(), 0, nullptr, 0) == 0) != negated_;
  }

 private:
  bool negated_;
  regex_t regex_{};
};

struct Instances {
  std::vector<Grid> grids;
  std::vector<Answer> answers;
};

struct Entrant {
  std::string name;
  const Variant* variant;
  const Instances* instances;
  double states = 0;
  std::size_t peak_bytes = 0;
  bool went_wrong = false;  // under the timer
};

class Racer {
 public:
  Racer(const Registry& registry, const RaceOptions& options, BenchRecord& record)
      : registry_(registry),
        options_(options),
        record_(record),
        filter_(options.filter),
        memory_(search_share(options.max_memory)) {}

  std::string run(const std::vector<Workload>& workloads) {
    for (const Workload& workload : workloads) {
      if (interrupted()) throw Unfinished("interrupted");
      options_.on_progress("generating and checking", static_cast<double>(&workload - workloads.data()) /
                                                          static_cast<double>(workloads.size()));
      enter(workload);
    }
    if (entrants_.empty() && record_.skipped.empty() && record_.findings.empty())
      throw InputError("--filter matches no benchmark");
    if (entrants_.empty()) return std::string(kNoBenchmarks);
    std::string json = time_all();
    for (const Entrant& entrant : entrants_) {
      if (entrant.went_wrong)
        record_.findings.push_back({.title = entrant.name + " disagrees",
                                    .detail = "it was right at first, and wrong under the timer"});
    }
    return json;
  }

 private:
  void enter(const Workload& workload) {
    const Instances* instances = nullptr;
    for (const Variant& variant : registry_) {
      const std::string name = concat(workload.puzzle->name, '/', variant.name, '/', workload.family, '/',
                                      to_string(workload.size));
      if (variant.puzzle != workload.puzzle || !filter_.admits(name)) continue;
      if (!variant.takes(workload.size)) {
        record_.skipped[name] = size_refusal(variant);
        continue;
      }
      if (instances == nullptr) instances = &instances_.emplace_back(drawn(workload));
      try {
        if (instances->grids.empty())
          throw OutOfMemory("no instance is within the budget of states and memory");
        if (Entrant entrant{name, &variant, instances}; qualifies(entrant)) entrants_.push_back(entrant);
      } catch (const OutOfMemory& error) {
        record_.skipped[name] = error.what();
      }
    }
    if (std::string& thumbnail = record_.thumbnails[concat(workload.puzzle->name, '/', workload.family)];
        thumbnail.empty() && instances != nullptr) {
      thumbnail = svg_picture(main_problem(*workload.puzzle), workload.thumbnail(), "");
    }
  }

  Instances drawn(const Workload& workload) const {
    const bool bounded_by_cells = workload.puzzle->piece_count() == 1;
    MemoryBudget memory(bounded_by_cells ? kDefaultMaxMemory : kMemoryForStateBudget);
    const Variant& baseline = find_variant(registry_, *workload.puzzle, kBaselineVariant);
    Instances instances;
    for (int draw = 0;
         draw < workload.instances + kMostDraws && std::ssize(instances.grids) < workload.instances; ++draw) {
      Grid grid = workload.make(hash_combine(options_.seed, draw));
      try {
        const Outcome outcome = baseline.make(&memory)->solve(grid, Want::answer);
        if (!bounded_by_cells && outcome.states > kStateBudget) continue;
        instances.grids.push_back(std::move(grid));
        instances.answers.push_back(outcome.answer);
      } catch (const OutOfMemory&) {
        continue;
      }
    }
    return instances;
  }

  // A fresh solver shows the peak memory and the states, and whether the answers are right.
  bool qualifies(Entrant& entrant) {
    MemoryBudget memory(search_share(options_.max_memory));
    const std::unique_ptr<Solver> solver = entrant.variant->make(&memory);
    const auto& [grids, answers] = *entrant.instances;
    for (std::size_t i = 0; i < grids.size(); ++i) {
      const Outcome outcome = solver->solve(grids[i], Want::answer);
      entrant.states += static_cast<double>(outcome.states) / static_cast<double>(grids.size());
      if (outcome.answer == answers[i]) continue;
      record_.skipped[entrant.name] = "the answer is WRONG";
      report_wrong(*entrant.variant,
                   Trial(grids.begin(), grids.begin() + static_cast<std::ptrdiff_t>(i) + 1));
      return false;
    }
    entrant.peak_bytes = memory.peak();
    return true;
  }

  void report_wrong(const Variant& variant, const Trial& trial) {
    if (std::exchange(reported_[&variant], true)) return;
    record_.findings.push_back(shrink_dissent(main_problem(*variant.puzzle),
                                              variants_of(registry_, *variant.puzzle), variant.name, trial,
                                              options_.findings_folder, {.deadline = Deadline(5)}));
  }

  // A solver lives on from one repetition to the next, so none pays for the first touch of its scratch
  // memory.
  Solver& solver_for(const Entrant& entrant) {
    std::unique_ptr<Solver>& solver = solvers_[entrant.variant];
    if (!solver) solver = entrant.variant->make(&memory_);
    return *solver;
  }

  void time_one(benchmark::State& state, Entrant& entrant) {
    if (interrupted()) throw Unfinished("interrupted");
    const auto& [grids, answers] = *entrant.instances;
    // Together the scratch memory of all variants may not fit, though each one's does.
    if (memory_.used() + entrant.peak_bytes > search_share(options_.max_memory)) solvers_.clear();
    Solver& solver = solver_for(entrant);
    const double before = calibration_seconds();
    while (state.KeepRunningBatch(std::ssize(grids))) {
      for (std::size_t i = 0; i < grids.size(); ++i)
        entrant.went_wrong |= solver.solve(grids[i], Want::answer).answer != answers[i];
    }
    state.counters["calibration"] = (before + calibration_seconds()) / 2;
    state.counters["cells_per_second"] = {static_cast<double>(grids[0].size().cells()),
                                          benchmark::Counter::kIsIterationInvariantRate};
    state.counters["states"] = entrant.states;
    state.counters["peak_bytes"] = static_cast<double>(entrant.peak_bytes);
    // The first repetition takes about two more calls to find its number of iterations.
    options_.on_progress("racing", static_cast<double>(++calls_) /
                                       static_cast<double>(entrants_.size() * (options_.repetitions + 2)));
  }

  std::string time_all() {
    std::vector<std::string> flags{"gridrace", "--benchmark_enable_random_interleaving=true",
                                   concat("--benchmark_repetitions=", options_.repetitions),
                                   "--benchmark_min_time=" + std::to_string(options_.seconds_each)};
    std::vector<char*> words;
    words.reserve(flags.size());
    for (std::string& flag : flags) words.push_back(flag.data());
    int count = static_cast<int>(words.size());
    benchmark::Initialize(&count, words.data());
    benchmark::ClearRegisteredBenchmarks();
    for (Entrant& entrant : entrants_) {
      benchmark::RegisterBenchmark(entrant.name.c_str(),
                                   [this, &entrant](benchmark::State& state) { time_one(state, entrant); });
    }
    std::ostringstream json;
    benchmark::JSONReporter reporter;
    reporter.SetOutputStream(&json);
    benchmark::RunSpecifiedBenchmarks(&reporter, ".");
    benchmark::ClearRegisteredBenchmarks();
    return json.str();
  }

  const Registry& registry_;
  const RaceOptions& options_;
  BenchRecord& record_;
  Filter filter_;
  MemoryBudget memory_;
  std::deque<Instances> instances_;
  std::vector<Entrant> entrants_;
  std::map<const Variant*, std::unique_ptr<Solver>> solvers_;
  std::map<const Variant*, bool> reported_;
  std::size_t calls_ = 0;
};

}  // namespace

std::string race(const Registry& registry, const std::vector<Workload>& workloads, const RaceOptions& options,
                 BenchRecord& record) {
  std::string json = Racer(registry, options, record).run(workloads);
  std::erase_if(record.thumbnails, [](const auto& thumbnail) { return thumbnail.second.empty(); });
  return json;
}

}  // namespace gridrace
