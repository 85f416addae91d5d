cmake_minimum_required(VERSION 3.25)
project(own_variant CXX)

if(GRIDRACE_GIT_URL)
  include(FetchContent)
  set(GRIDRACE_GIT_TAG main CACHE STRING "The branch, tag or commit of gridrace")
  FetchContent_Declare(gridrace GIT_REPOSITORY ${GRIDRACE_GIT_URL} GIT_TAG ${GRIDRACE_GIT_TAG})
  FetchContent_MakeAvailable(gridrace)
else()
  find_package(gridrace REQUIRED)
endif()

gridrace_add_race(race exit_by_exit.cpp)
