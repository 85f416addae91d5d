#include "judge/pack.hpp"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <charconv>

#include "support/parallel.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

constexpr std::size_t kDefaultTests = 92;
constexpr std::size_t kSamples = 2;

std::string numbered(std::size_t number, std::string_view name) {
  return concat(concat(1000 + number).substr(1), '-', name);
}

// Of the ladder of answers: every rung near a cap of ten, and a few beyond.
bool is_worth_a_file(const Problem& problem, const Probe& probe) {
  constexpr std::string_view kRung = "answer-";
  if (!probe.name.starts_with(kRung)) return true;
  int answer = 0;
  std::from_chars(probe.name.data() + kRung.size(), probe.name.data() + probe.name.size(), answer);
  return (answer >= 8 && answer <= 12) || answer == 2 ||
         (problem.output.longest == kUnlimited && answer % 16 == 0);
}

// With one case to a file there is no room for all eight symmetries, so the probes take turns.
std::vector<Probe> small_probes(const Problem& problem, std::uint64_t seed) {
  std::vector<Probe> probes = edge_cases(problem, seed);
  std::vector<Probe> catching = witnesses(problem, problem.counted ? 8 : 2, seed);
  if (problem.counted) {
    probes.insert(probes.end(), catching.begin(), catching.end());
    return bundled(problem, with_symmetries(probes));
  }
  std::erase_if(probes, [&](const Probe& probe) { return !is_worth_a_file(problem, probe); });
  for (std::size_t i = 0; i < probes.size(); ++i) {
    // A record holds in its own orientation, where the order of the directions is as it was searched with.
    if (probes[i].name.starts_with("most-") || probes[i].recipe) continue;
    Grid& grid = probes[i].cases[0];
    grid = transformed(grid, Symmetry::numbered(static_cast<int>(3 * i) % Symmetry::kCount));
  }
  probes.insert(probes.end(), catching.begin(), catching.end());
  return probes;
}

std::vector<std::pair<std::string, Verdict>> kills_of(const Judge& judge, std::span<const PackTest> tests,
                                                      int jobs, const Deadline& deadline) {
  std::vector<Verdict> verdicts(tests.size(), Verdict::passed);
  std::atomic<bool> killed = false;
  std::atomic<bool> dearly = false;
  for_each_index(jobs, tests.size(), [&](std::size_t i) {
    // One kill is enough once more of them would cost seconds each.
    if (interrupted() || dearly || (killed && deadline.passed())) return;
    verdicts[i] = judge(tests[i].probe.cases).verdict;
    if (verdicts[i] == Verdict::time_limit) verdicts[i] = judge(tests[i].probe.cases).verdict;
    if (verdicts[i] != Verdict::passed) killed = true;
    if (verdicts[i] == Verdict::time_limit || verdicts[i] == Verdict::memory_limit) dearly = true;
  });
  std::vector<std::pair<std::string, Verdict>> kills;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (verdicts[i] != Verdict::passed) kills.emplace_back(tests[i].probe.name, verdicts[i]);
  }
  return kills;
}

}  // namespace

Pack default_pack(const Problem& problem, std::uint64_t seed) {
  const Puzzle& puzzle = *problem.puzzle;
  Pack pack;
  const auto add = [&](Probe probe) {
    if (pack.size() == kDefaultTests ||
        std::ranges::count(pack, probe.cases, [](const PackTest& test) { return test.probe.cases; }) > 0)
      return;
    probe.name = numbered(pack.size() + 1, probe.name);
    std::string command =
        probe.recipe ? gen_command(problem, *probe.recipe)
                     : concat("gridrace pack ", problem.id, " --seed ", seed, " --print ", probe.name);
    pack.push_back({std::move(probe), pack.size() < kSamples, std::move(command)});
  };

  // The samples: one with a solution that every format prints, and one with none.
  for (const bool solvable : {true, false}) {
    for (Recipe recipe{&puzzle, &find_family(puzzle, "uniform"), {7, 6}, seed};; ++recipe.seed) {
      const Answer answer = solve(puzzle, generate(recipe)).answer;
      if (solvable ? answer < 4 || answer > 8 : answer.has_value()) continue;
      add({solvable ? "solvable" : "unsolvable", {generate(recipe)}, recipe});
      break;
    }
  }
  std::vector<Recipe> large = large_recipes(problem, seed);
  large.resize(std::min<std::size_t>(large.size(), problem.counted ? 27 : 15));
  for (Probe& probe : small_probes(problem, seed)) {
    if (pack.size() + large.size() < kDefaultTests) add(std::move(probe));
  }
  for (const Recipe& recipe : large) add(probe_of(recipe));
  if (problem.counted) {
    Probe shrinking{"falling-sizes", {}};
    for (int side = problem.max_side; side > 2; side /= 3)
      shrinking.cases.push_back(generate({&puzzle, &find_family(puzzle, "rooms"), {side, side}, seed}));
    add(std::move(shrinking));
  }
  // The rest is random. A file of one case is worth its place only if that case takes some solving.
  const std::size_t end = problem.counted ? std::min(kDefaultTests, pack.size() + 12) : kDefaultTests;
  for (std::uint64_t draw = 0; pack.size() < end; ++draw) {
    Probe probe = random_file(problem, hash_combine(seed, draw));
    const Answer answer = solve(puzzle, probe.cases[0]).answer;
    if (problem.counted || (answer >= 5 && answer <= problem.output.longest)) add(std::move(probe));
  }
  return pack;
}

std::vector<Casualty> strengthen(Pack& pack, std::span<const Judge> judges, const StressOptions& options) {
  const double share = options.seconds / static_cast<double>(std::max<std::size_t>(judges.size(), 1));
  std::vector<Casualty> casualties;
  std::vector<std::size_t> tests_seen;
  for (const Judge& judge : judges) {
    options.on_progress(concat("judging ", judge.program.label));
    const Deadline deadline(share);
    Casualty& casualty =
        casualties.emplace_back(Casualty{judge.program.label, kills_of(judge, pack, options.jobs, deadline)});
    tests_seen.push_back(pack.size());
    if (!casualty.kills.empty() || pack.size() == kMostPackTests || interrupted()) continue;
    const StressOptions search{.seconds = std::max(2.0, deadline.seconds_left()),
                               .seed = options.seed,
                               .jobs = options.jobs,
                               .with_sanitizers = false};
    std::optional<Failure> failure = stress(judge, search).failure;
    if (!failure) continue;
    std::string stem = fs::path(judge.program.label).stem();
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    pack.push_back({{numbered(pack.size() + 1, concat("against-", stem.substr(0, 40), "-program")),
                     std::move(failure->probe.cases)},
                    false,
                    concat("gridrace stress ", judge.problem->id, ' ', shell_word(judge.program.label),
                           " --seed ", options.seed)});
  }
  for (std::size_t i = 0; i < judges.size(); ++i) {
    for (auto& kill : kills_of(judges[i], std::span(pack).subspan(tests_seen[i]), options.jobs, Deadline()))
      casualties[i].kills.push_back(std::move(kill));
  }
  return casualties;
}

Document kill_table(const std::vector<Casualty>& casualties) {
  constexpr std::size_t kNamed = 4;
  std::vector<Row> rows{{"program", "killed by", "verdict"}};
  std::vector<std::string> survivors;
  for (const auto& [program, kills] : casualties) {
    if (kills.empty()) survivors.push_back(program);
    for (std::size_t i = 0; i < std::min(kills.size(), kNamed); ++i)
      rows.push_back({program, kills[i].first, name_of(kills[i].second)});
    if (kills.size() > kNamed)
      rows.push_back({program, concat("and ", count_of(kills.size() - kNamed, "more test")), ""});
  }
  Document document;
  if (rows.size() > 1) document.table(std::move(rows));
  document.paragraph(survivors.empty() ? "Every program fails a test."
                                       : concat("These survive the pack: ", join(survivors, ", ")));
  return document;
}

}  // namespace gridrace
