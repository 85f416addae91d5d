gridrace_add_library(judge USES gridrace::verify EXCEPT supervisor.cpp
                     USES_PRIVATELY ${GRIDRACE_LIBMD} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

gridrace_add_program(gridrace-supervisor SOURCES supervisor.cpp)
gridrace_link_statically(gridrace-supervisor)
