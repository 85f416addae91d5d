// Shrinks an input on which somebody's program fails, with as few runs of it as can be.
#pragma once

#include "judge/suite.hpp"
#include "judge/verdict.hpp"

namespace gridrace {

struct Failure {
  Probe probe;
  Judgement judgement;
};

// The result fails in the same way, under the judge's own limits.
Failure reduce(const Judge& judge, Failure failure, int jobs);

}  // namespace gridrace
