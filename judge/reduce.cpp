#include "judge/reduce.hpp"

#include <algorithm>
#include <atomic>

#include "generators/mix.hpp"
#include "support/parallel.hpp"

namespace gridrace {
namespace {

constexpr std::int64_t kSmallCells = 5000;
constexpr double kOvershoot = 2;

bool is_small(const Trial& trial) {
  return std::ranges::all_of(trial, [](const Grid& grid) { return grid.size().cells() <= kSmallCells; });
}

class Reducer {
 public:
  Reducer(Judge judge, Verdict verdict, int jobs)
      : judge_(std::move(judge)), verdict_(verdict), jobs_(jobs) {}

  void run(const Probe& probe, double seconds) {
    deadline_ = Deadline(seconds);
    steps_ = {probe.cases};
    const FirstFailure first_failure = [this](std::span<const Trial> trials) {
      const bool can_share_file =
          judge_.problem->counted &&
          std::ranges::all_of(trials, [](const Trial& trial) { return trial.size() == 1; });
      const std::optional<std::size_t> first =
          can_share_file ? first_in_group(trials) : first_side_by_side(trials);
      if (first) steps_.push_back(trials[*first]);
      return first;
    };
    shrink(*judge_.problem->puzzle, probe.cases, first_failure,
           {.deadline = deadline_,
            .patience = 1'500'000,
            .max_side = judge_.problem->max_side,
            .recipe = probe.recipe});
  }

  // Each input that the shrinker kept, in order.
  const std::vector<Trial>& steps() const { return steps_; }

 private:
  std::optional<std::size_t> first_side_by_side(std::span<const Trial> trials) {
    std::atomic<std::size_t> first = trials.size();
    for_each_index(jobs_, trials.size(), [&](std::size_t i) {
      if (i > first || deadline_.passed() || judge_(trials[i]).verdict != verdict_) return;
      for (std::size_t known = first; i < known && !first.compare_exchange_weak(known, i);) {
      }
    });
    return first < trials.size() ? std::optional(first.load()) : std::nullopt;
  }

  // One run clears a whole group. If it fails, the output usually says where; if not, the group is halved.
  std::optional<std::size_t> first_in_group(std::span<const Trial> trials) {
    if (trials.empty() || deadline_.passed()) return std::nullopt;
    Trial together;
    for (const Trial& trial : trials) together.push_back(trial[0]);
    const Judgement judgement = judge_(together);
    if (!judgement.failed()) return std::nullopt;
    if (trials.size() == 1)
      return judgement.verdict == verdict_ ? std::optional<std::size_t>(0) : std::nullopt;
    if (judgement.case_index) {
      const std::size_t suspect = *judgement.case_index;
      if (first_in_group(trials.subspan(suspect, 1))) return suspect;
    }
    const std::size_t half = trials.size() / 2;
    if (const auto first = first_in_group(trials.first(half))) return first;
    const auto later = first_in_group(trials.subspan(half));
    return later ? std::optional(half + *later) : std::nullopt;
  }

  Judge judge_;
  Verdict verdict_;
  int jobs_;
  Deadline deadline_;
  std::vector<Trial> steps_;
};

// What the program needs to do next to nothing.
Run start_up_of(const Judge& judge) {
  Random random(1);
  const Grid tiny = mixed_case(*judge.problem->puzzle, {4, 4}, random).grid;
  Run run = judge.with_seconds(0.5)({&tiny, 1}).run;
  if (run.stop != Stop::none) run = {.wall_seconds = 0.02 * judge.limits.cpu_seconds};
  return run;
}

// One case of a file that breaks a limit by itself. Halving the file would cost seconds for each half that
// fails, so the cases are first sifted under a short limit, largest first.
std::optional<Failure> culprit_in(const Failure& failure, const Judge& judge, const Judge& hasty) {
  constexpr int kMostSuspects = 3;
  Trial cases = failure.probe.cases;
  std::ranges::sort(cases, std::greater{}, [](const Grid& grid) { return grid.open.count(); });
  int suspects = 0;
  for (const Grid& grid : cases) {
    if (interrupted() || suspects == kMostSuspects) break;
    if (!hasty({&grid, 1}).failed()) continue;
    ++suspects;
    Judgement judgement = judge({&grid, 1}, kOvershoot);
    if (judgement.verdict == failure.judgement.verdict)
      return Failure{{failure.probe.name, {grid}}, std::move(judgement)};
  }
  return std::nullopt;
}

}  // namespace

Failure reduce(const Judge& judge, Failure failure, int jobs) {
  const Verdict verdict = failure.judgement.verdict;
  const Run start_up = start_up_of(judge);
  const Judge hasty = judge.with_seconds(3 * start_up.wall_seconds + 0.05);
  const bool is_slow = verdict == Verdict::time_limit;
  const bool is_hungry = verdict == Verdict::memory_limit;
  if ((is_slow || is_hungry) && failure.probe.cases.size() > 1) {
    if (std::optional<Failure> culprit = culprit_in(failure, judge, hasty)) failure = std::move(*culprit);
  }
  Probe start = failure.probe;
  if (const std::optional<std::size_t> index = failure.judgement.case_index) {
    const Trial shorter(start.cases.begin(), start.cases.begin() + static_cast<std::ptrdiff_t>(*index) + 1);
    if (shorter.size() < start.cases.size() && judge(shorter).verdict == verdict) start.cases = shorter;
  }

  // A runaway on a small grid shows as well under a low limit. A program that is merely slow is kept well
  // clear of the real one.
  const bool small = is_small(start.cases);
  Judge trying = !is_slow ? judge : small ? hasty : judge.with_seconds(kOvershoot * judge.limits.cpu_seconds);
  if (is_hungry && small && failure.judgement.run.cpu_seconds > 1) {
    trying.limits.memory_bytes = start_up.peak_bytes + judge.limits.memory_bytes / 16;
  }
  Reducer reducer(std::move(trying), verdict, jobs);
  reducer.run(start,
              std::clamp(250 * start_up.wall_seconds, is_slow || is_hungry || !small ? 8.0 : 1.8, 12.0));

  // The last step nearly always fails for real. If not, as when the time grows with the size, bisect the
  // steps.
  const std::vector<Trial>& steps = reducer.steps();
  std::optional<Failure> confirmed;
  for (std::size_t low = 0, high = steps.size(), step = high - 1; low < high; step = (low + high) / 2) {
    Judgement judgement = judge(steps[step], is_slow ? kOvershoot : 1);
    if (judgement.verdict == verdict && (!is_slow || judgement.run.stop != Stop::none)) {
      confirmed = {{failure.probe.name, steps[step]}, std::move(judgement)};
      low = step + 1;
    } else {
      high = step;
    }
  }
  return confirmed ? std::move(*confirmed) : std::move(failure);
}

}  // namespace gridrace
