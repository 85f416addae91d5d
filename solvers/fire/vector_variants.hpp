// The variants that have vector code, on a target of the caller's choice.
#pragma once

#include "solvers/solver.hpp"
#include "support/vector_target.hpp"

namespace gridrace::fire {

Variant simd_variant_for(VectorTarget target);
Variant guided_variant_for(VectorTarget target);

}  // namespace gridrace::fire
