gridrace_add_library(judge USES gridrace::verify EXCEPT supervisor.cpp
                     USES_PRIVATELY md $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

gridrace_add_program(gridrace-supervisor SOURCES supervisor.cpp)
gridrace_link_statically(gridrace-supervisor)
add_executable(gridrace::supervisor ALIAS gridrace-supervisor)
set_target_properties(gridrace-supervisor PROPERTIES EXPORT_NAME supervisor)
add_dependencies(gridrace_judge gridrace-supervisor)
