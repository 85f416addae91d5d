#include "judge/stress.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <utility>

#include "judge/diagnosis.hpp"
#include "puzzles/writer.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "verify/findings.hpp"

namespace gridrace {
namespace {

constexpr double kGrace = 2;
constexpr std::size_t kMostObservations = 1500;

// The input with this number, or nothing past the last.
using Supply = std::function<std::optional<Probe>(std::size_t)>;

Supply each_of(const std::vector<Probe>& probes) {
  return [&probes](std::size_t i) { return i < probes.size() ? std::optional(probes[i]) : std::nullopt; };
}

class Search {
 public:
  Search(const Judge& judge, const StressOptions& options)
      : judge_(judge),
        problem_(*judge.problem),
        options_(options),
        record_(blank_record(judge)),
        budget_(options.seconds) {}

  StressResult run() {
    std::vector<Probe> small = witnesses(problem_, 1, options_.seed);
    telling_ = bundled(problem_, small);
    for (Probe& probe : edge_cases(problem_, options_.seed)) small.push_back(std::move(probe));
    edges_ = bundled(problem_, with_symmetries(small));
    large_ = large_recipes(problem_, options_.seed);
    search();
    if (!failure_) settle_close_call();
    if (failure_) explain(*failure_);

    std::uint64_t runs = 0;
    for (const StageRecord& stage : record_.stages) runs += stage.runs;
    record_.verdict = name_of(failure_                     ? failure_->judgement.verdict
                              : interrupted() || runs == 0 ? Verdict::interrupted
                                                           : Verdict::passed);
    return {std::move(record_), std::move(failure_)};
  }

 private:
  void search() {
    for (const Probe& probe : options_.saved) {
      const Judge* judge = probe.name.find("sanitizers") == std::string::npos ? &judge_ : sanitizing();
      if (judge != nullptr) stage("saved failures", *judge, 0, 1, each_of({probe}));
    }
    const Supply random = [this](std::size_t) {
      return random_file(problem_, hash_combine(options_.seed, random_files_++));
    };
    stage("edge cases", judge_, 0.3, telling_.size(), each_of(edges_));
    stage("random grids", judge_, 0.15, 2, random);
    stage("large grids", judge_, 0.35, 4, [this](std::size_t i) { return large_file(i); });
    if (const Judge* checked = failure_ ? nullptr : sanitizing()) {
      // Most overruns need a side at the limit, or a full queue.
      stage("under the sanitizers", *checked, 0.15, 8, [&](std::size_t i) {
        const std::optional<Probe> probe = i % 8 == 3   ? large_file(i / 8 + 3)
                                           : i % 2 == 0 ? each_of(edges_)(i / 2)
                                                        : std::nullopt;
        return probe ? probe : random(i);
      });
    }
    if (failure_) return;
    // What is left goes to the edge cases that a slow start kept out, and to more of the random ones.
    const std::size_t done = stage_named("edge cases").runs;
    stage("edge cases", judge_, budget_.seconds_left() / options_.seconds / 2, 0,
          [&](std::size_t i) { return each_of(edges_)(done + i); });
    stage("random grids", judge_, 1, 0, random);
  }

  // Twice through the list, with other seeds. Where the format allows, small cases follow the large one.
  std::optional<Probe> large_file(std::size_t i) const {
    if (i >= 2 * large_.size()) return std::nullopt;
    Recipe recipe = large_[i % large_.size()];
    recipe.seed += i / large_.size() * 1000;
    Probe probe = probe_of(recipe);
    if (problem_.counted && i >= large_.size()) {
      const Trial more = random_file(problem_, recipe.seed).cases;
      probe.cases.insert(probe.cases.end(), more.begin(),
                         more.begin() + std::min<std::ptrdiff_t>(std::ssize(more), 20));
      probe.recipe.reset();
    }
    return probe;
  }

  const Judge* sanitizing() {
    if (options_.with_sanitizers && !judge_.program.compile.empty() &&
        !std::exchange(tried_sanitizers_, true)) {
      sanitizing_ = sanitizing_judge(judge_);
      if (!sanitizing_ && !interrupted())
        options_.on_progress("the compiler cannot build it with the sanitizers, so that stage is left out");
    }
    return sanitizing_ ? &*sanitizing_ : nullptr;
  }

  StageRecord& stage_named(const std::string& name) {
    const auto found = std::ranges::find(record_.stages, name, &StageRecord::name);
    return found != record_.stages.end() ? *found : record_.stages.emplace_back(StageRecord{name});
  }

  // Runs for this share of the budget, and in any case the first `least` inputs.
  void stage(const std::string& name, const Judge& judge, double share, std::size_t least,
             const Supply& supply) {
    if (failure_ || interrupted()) return;
    StageRecord& counts = stage_named(name);
    if (counts.runs == 0) options_.on_progress(concat("trying ", name));
    const Deadline deadline(std::min(share * options_.seconds, budget_.seconds_left()));
    std::size_t next = 0;
    std::size_t first_failed = std::numeric_limits<std::size_t>::max();
    run_workers(options_.jobs, [&](int) {
      for (std::unique_lock lock(mutex_);
           !failure_ && !interrupted() && (next < least || !deadline.passed());) {
        const std::size_t number = next++;
        lock.unlock();
        std::optional<Probe> probe = supply(number);
        if (!probe) return;
        Judgement judgement = judge(probe->cases, kGrace);
        if (judgement.verdict == Verdict::interrupted) return;
        const bool confirmed = judgement.failed() && is_confirmed(judge, {*probe, judgement});
        lock.lock();
        ++counts.runs;
        counts.cases += probe->cases.size();
        if (!judge.sanitized) observe(probe->cases, judgement);
        if (confirmed && number < first_failed) failure_ = {std::move(*probe), std::move(judgement)};
        if (confirmed) first_failed = std::min(first_failed, number);
      }
    });
  }

  // Time is the one verdict that a busy machine can cause, so it takes a second run. An input that misses the
  // limit by less than twofold is put aside, in the hope of a clearer one.
  bool is_confirmed(const Judge& judge, Failure failure) {
    if (failure.judgement.verdict != Verdict::time_limit) return true;
    if (failure.judgement.run.stop != Stop::none)
      return judge(failure.probe.cases).verdict == Verdict::time_limit;
    const std::lock_guard lock(mutex_);
    if (!close_call_ || failure.judgement.run.cpu_seconds > close_call_->judgement.run.cpu_seconds)
      close_call_ = std::move(failure);
    return false;
  }

  void settle_close_call() {
    if (!close_call_) return;
    const auto misses_again = [&] { return judge_(close_call_->probe.cases).verdict == Verdict::time_limit; };
    for (int runs = 0; runs < 2; ++runs) {
      if (!misses_again()) return;
    }
    failure_ = std::move(close_call_);
    failure_->judgement.detail += "; that is less than twice the limit, so a faster machine may pass it";
  }

  void observe(const Trial& cases, const Judgement& judgement) {
    note_usage(record_, judgement.run);
    const bool is_small =
        std::ranges::all_of(cases, [](const Grid& grid) { return grid.size().cells() <= 400 * 400; });
    if (is_small && (judgement.failed() || observations_.size() < kMostObservations)) {
      observations_.push_back({cases, judgement.right, judgement.run.out});
    }
  }

  void explain(Failure& failure) {
    const Verdict verdict = failure.judgement.verdict;
    options_.on_progress(concat("found: ", name_of(verdict), " on ", failure.probe.name, "; shrinking"));
    // The sanitized build tells the line of a crash, and compiles while the input shrinks.
    auto checked = std::async(verdict == Verdict::crash ? std::launch::async : std::launch::deferred,
                              [this] { return sanitizing(); });
    const bool barely_slow = verdict == Verdict::time_limit && failure.judgement.run.stop == Stop::none;
    if (!barely_slow)
      failure = reduce(verdict == Verdict::sanitizer ? sanitizing_.value() : judge_, std::move(failure),
                       options_.jobs);
    if (const Judge* judge = verdict == Verdict::crash ? checked.get() : nullptr) {
      if (const Judgement second = (*judge)(failure.probe.cases); second.failed())
        failure.judgement.run.err += second.run.err;
    }
    if (verdict == Verdict::wrong_answer || verdict == Verdict::wrong_format) name_mistake(failure);
  }

  void name_mistake(const Failure& failure) {
    observations_.push_back({failure.probe.cases, failure.judgement.right, failure.judgement.run.out});
    if (matching_mistakes(problem_, observations_).empty()) return;
    // A failure may have come so early that little else was seen, so these tell the known mistakes apart.
    for_each_index(options_.jobs, telling_.size(), [&](std::size_t i) {
      const Judgement judgement = judge_(telling_[i].cases);
      const std::lock_guard lock(mutex_);
      if (judgement.verdict != Verdict::interrupted)
        observations_.push_back({telling_[i].cases, judgement.right, judgement.run.out});
    });
    std::vector<std::string> names;
    for (const KnownWrong* wrong : matching_mistakes(problem_, observations_)) {
      names.push_back(concat(wrong->variant.description, " (", wrong->variant.name, ')'));
    }
    record_.likely_mistake = join(names, "; or ");
  }

  const Judge& judge_;
  const Problem& problem_;
  const StressOptions& options_;
  StressRecord record_;
  Deadline budget_;
  std::vector<Probe> telling_;
  std::vector<Probe> edges_;
  std::vector<Recipe> large_;
  std::atomic<std::uint64_t> random_files_ = 0;
  bool tried_sanitizers_ = false;
  std::optional<Judge> sanitizing_;

  std::mutex mutex_;
  std::optional<Failure> failure_;
  std::optional<Failure> close_call_;
  std::vector<Observation> observations_;
};

}  // namespace

StressResult stress(const Judge& judge, const StressOptions& options) { return Search(judge, options).run(); }

StressRecord blank_record(const Judge& judge) {
  return {.problem = std::string(judge.problem->id),
          .program = judge.program.label,
          .language = std::string(judge.program.language->name),
          .adjustments = judge.program.adjustments};
}

void note_usage(StressRecord& record, const Run& run) {
  record.slowest_seconds = std::max(record.slowest_seconds, run.cpu_seconds);
  record.most_bytes = std::max<std::uint64_t>(record.most_bytes, run.peak_bytes);
}

Finding finding_of(const Problem& problem, const Failure& failure) {
  constexpr std::size_t kKeptBytes = 4096;
  const auto& [probe, judgement] = failure;
  const std::size_t index = judgement.case_index.value_or(probe.cases.size() - 1);
  Finding finding = finding_about(problem, probe.cases[index], judgement.right[index]);
  finding.title = name_of(judgement.verdict);
  finding.detail = judgement.detail;
  // The replay is of the last case, so if that is the failing one, a few that set its scene can be shown too.
  if (index > 0 && index < 4 && index + 1 == probe.cases.size() && !finding.grid.empty()) {
    finding.grid = input_text(problem, probe.cases);
  } else if (probe.cases.size() > 1) {
    finding.detail +=
        concat(". The file has ", probe.cases.size(), " cases, and case ", index + 1, " is shown.");
  }
  finding.expected = output_text(problem.output, judgement.right).substr(0, kKeptBytes);
  finding.actual = judgement.run.out.substr(0, kKeptBytes);
  finding.log = judgement.run.err.substr(0, kKeptBytes);
  return finding;
}

}  // namespace gridrace
