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

// How long the program takes to do next to nothing.
double start_up_seconds(const Judge& judge) {
  Random random(1);
  const Grid tiny = mixed_case(*judge.problem->puzzle, {4, 4}, random).grid;
  const Judgement judgement = judge.with_seconds(0.5)({&tiny, 1});
  return judgement.run.stop == Stop::none ? judgement.run.wall_seconds : 0.02 * judge.limits.cpu_seconds;
}

}  // namespace

Failure reduce(const Judge& judge, Failure failure, int jobs) {
  const Verdict verdict = failure.judgement.verdict;
  const double start_up = start_up_seconds(judge);
  const bool is_slow = verdict == Verdict::time_limit;
  const bool is_dear = is_slow || verdict == Verdict::memory_limit || !is_small(failure.probe.cases);
  // A hang on a small grid shows as well under a short limit. A slow program is kept well clear of the real
  // one.
  const double limit = !is_slow                        ? judge.limits.cpu_seconds
                       : is_small(failure.probe.cases) ? 3 * start_up + 0.05
                                                       : kOvershoot * judge.limits.cpu_seconds;
  Reducer reducer(judge.with_seconds(limit), verdict, jobs);
  Probe start = failure.probe;
  if (const std::optional<std::size_t> index = failure.judgement.case_index) {
    const Trial shorter(start.cases.begin(), start.cases.begin() + static_cast<std::ptrdiff_t>(*index) + 1);
    if (shorter.size() < start.cases.size() && judge(shorter).verdict == verdict) start.cases = shorter;
  }
  reducer.run(start, std::clamp(250 * start_up, is_dear ? 8.0 : 1.8, 12.0));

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
