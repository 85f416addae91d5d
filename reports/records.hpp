// What the campaigns find, as plain data. json.hpp saves and loads it, and the other files here show it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gridrace {

struct Machine {
  std::string cpu;
  int cores = 0;
  std::string compiler;
  std::string vector_target;
  std::string version;
  std::string commit;
};

Machine this_machine();

// How to run a campaign again.
struct Provenance {
  Machine machine;
  std::string command;
  std::uint64_t seed = 0;
  double seconds = 0;
};

struct Finding {
  std::string problem;
  std::string title;  // such as "wrong answer"
  std::string detail;
  std::string grid;   // the failing case alone, as an input file; empty if there is none or it is huge
  std::string moves;  // of a best solution
  std::string expected;
  std::string actual;
  std::string log;  // the failing program's standard error
  std::string file;
  std::string command;  // that shows it again
};

// Counts by label.
using Tally = std::map<std::string, std::uint64_t>;

struct AgreeRecord {
  Provenance run;
  std::uint64_t cases = 0;
  std::uint64_t disagreements = 0;
  std::uint64_t skipped = 0;  // cases on which a variant ran out of memory
  std::uint64_t digest = 0;  // the sum of the cases' hashes, so their order does not matter and shards add up
  std::string problem;       // empty for all puzzles
  std::string every;         // the size up to which every grid was checked, if that was asked for
  std::uint64_t planned = 0;  // the cases of all shards together; 0 for a timed run or one on files
  int shard = 1;
  int shards = 1;
  bool complete = true;
  std::map<std::string, Tally> variants;                         // puzzle -> variant -> cases
  std::map<std::string, std::map<std::string, Tally>> coverage;  // puzzle -> family, size, outcome or answer
  std::map<std::string, Finding> findings;                       // by "PUZZLE/VARIANT", the first of each
};

struct FuzzTargetRecord {
  std::string name;
  std::uint64_t runs = 0;
  std::uint64_t edges = 0;
  std::uint64_t findings = 0;
  std::uint64_t corpus = 0;
  double seconds = 0;
};

struct FuzzRecord {
  Provenance run;
  std::vector<FuzzTargetRecord> targets;
  std::vector<Finding> findings;
};

struct StageRecord {
  std::string name;
  std::uint64_t runs = 0;
  std::uint64_t cases = 0;
};

struct TestRecord {
  std::string name;
  std::string verdict;
  double seconds = 0;
  std::uint64_t bytes = 0;
};

struct StressRecord {
  Provenance run;
  std::string problem;
  std::string program;
  std::string language;
  std::string verdict;
  std::vector<std::string> adjustments;
  std::vector<StageRecord> stages;
  std::vector<TestRecord> tests;  // with --tests
  double slowest_seconds = 0;
  std::uint64_t most_bytes = 0;
  std::string likely_mistake;
  std::vector<Finding> findings;
};

// One variant on one workload.
struct Benchmark {
  std::string name;                 // PUZZLE/VARIANT/FAMILY/WxH
  std::vector<double> seconds;      // for one instance, in each repetition
  std::vector<double> calibration;  // the fixed kernel's seconds beside each repetition, where that was timed
  double states = 0;
  double peak_bytes = 0;
};

// One whole process on one input file.
struct ProgramTiming {
  std::string program;
  std::string workload;
  std::string verdict;
  std::vector<double> seconds;
  std::uint64_t bytes = 0;
};

inline constexpr const char* kStartUpWorkload = "start-up";

struct BenchRecord {
  Provenance run;
  std::vector<Benchmark> benchmarks;
  std::map<std::string, std::string> skipped;     // name -> why
  std::map<std::string, std::string> thumbnails;  // "PUZZLE/FAMILY" -> an SVG picture
  std::vector<ProgramTiming> programs;
  std::vector<Finding> findings;
};

// All that a report shows.
struct Results {
  std::vector<BenchRecord> bench;
  std::vector<AgreeRecord> agree;
  std::vector<FuzzRecord> fuzz;
  std::vector<StressRecord> stress;
};

// Adds the counts and findings of `part`.
void add_to(AgreeRecord& total, const AgreeRecord& part);

// Throws InputError unless these are the complete shards of one campaign, each once.
AgreeRecord merge_shards(std::vector<AgreeRecord> shards);

}  // namespace gridrace
