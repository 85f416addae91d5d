#include <algorithm>
#include <span>

#include "reports/records.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gridrace {
namespace {

void add_to(Tally& total, const Tally& part) {
  for (const auto& [label, count] : part) total[label] += count;
}

// What must be the same in all shards of a campaign.
std::string identity(const AgreeRecord& record) {
  std::string text =
      concat(record.problem.empty() ? "all puzzles" : record.problem, ", seed ", record.run.seed, ", ",
             count_of(record.planned, "case"), record.every.empty() ? "" : " up to " + record.every, " in ",
             count_of(record.shards, "shard"), ", gridrace ", record.run.machine.version, " (",
             record.run.machine.commit, ")");
  for (const auto& [puzzle, tally] : record.variants) {
    for (const auto& [variant, cases] : tally) text += concat(' ', puzzle, '/', variant);
  }
  return text;
}

}  // namespace

void add_to(AgreeRecord& total, const AgreeRecord& part) {
  total.cases += part.cases;
  total.disagreements += part.disagreements;
  total.skipped += part.skipped;
  total.digest += part.digest;
  for (const auto& [puzzle, tally] : part.variants) add_to(total.variants[puzzle], tally);
  for (const auto& [puzzle, tallies] : part.coverage) {
    for (const auto& [aspect, tally] : tallies) add_to(total.coverage[puzzle][aspect], tally);
  }
  total.findings.insert(part.findings.begin(), part.findings.end());
}

AgreeRecord merge_shards(std::vector<AgreeRecord> shards) {
  std::ranges::sort(shards, {}, &AgreeRecord::shard);
  const AgreeRecord& first = shards.at(0);
  const auto name = [&](int shard) { return concat("shard ", shard, '/', first.shards); };
  for (const AgreeRecord& shard : shards) {
    if (identity(shard) != identity(first)) {
      throw InputError(concat("mismatched shards: one is of [", identity(first), "], and another of [",
                              identity(shard), "]"));
    }
    if (!shard.complete) throw InputError(concat(name(shard.shard), " was interrupted; run it again"));
  }
  if (const auto twin = std::ranges::adjacent_find(shards, {}, &AgreeRecord::shard); twin != shards.end()) {
    throw InputError(concat(name(twin->shard), " is repeated"));
  }
  for (int shard = 1; shard <= first.shards; ++shard) {
    if (shard > std::ssize(shards) || shards[shard - 1].shard != shard)
      throw InputError(concat(name(shard), " is missing"));
  }

  AgreeRecord total = first;
  for (const AgreeRecord& shard : std::span(shards).subspan(1)) {
    add_to(total, shard);
    total.run.seconds += shard.run.seconds;
  }
  const std::string own_part = concat("1/", first.shards);
  for (const char* flag : {" --shard ", " --shard="})
    total.run.command = replace_all(total.run.command, flag + own_part, "");
  total.shards = 1;
  return total;
}

}  // namespace gridrace
