gridrace_add_library(generators USES gridrace::solvers)
